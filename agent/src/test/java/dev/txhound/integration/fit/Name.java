package dev.txhound.integration.fit;

import java.util.function.Predicate;

/** Something that an integration expects to find in its library. */
public final class Name {
  final String label;
  final Predicate<Release> fits;
  boolean isOptional;
  Predicate<Release> isDemandedBy = release -> false;

  public Name(String label, Predicate<Release> fits) {
    this.label = label;
    this.fits = fits;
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
