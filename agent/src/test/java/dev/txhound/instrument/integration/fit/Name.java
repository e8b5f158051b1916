package dev.txhound.instrument.integration.fit;

import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Something that an integration expects to find in its library. */
public final class Name {
  final String label;
  final Predicate<Release> fits;
  boolean isOptional;
  Function<Release, Set<String>> meanings = release -> Set.of();
  Predicate<Release> isDemandedBy = release -> false;

  public Name(String label, Predicate<Release> fits) {
    this.label = label;
    this.fits = fits;
  }

  /** What it may stand for in a release that has it. Neighbouring versions must agree on one. */
  public Name meaning(Function<Release, Set<String>> inRelease) {
    meanings = inRelease;
    return this;
  }

  /** One version that has it is enough. */
  public Name optional() {
    isOptional = true;
    return this;
  }

  /** Where this holds, the agent would report it as missing, so nothing can excuse it. */
  public Name demandedBy(Predicate<Release> releases) {
    isDemandedBy = releases;
    return this;
  }
}
