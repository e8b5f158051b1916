package dev.txhound.analysis.stack;

import dev.txhound.support.Site;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Who took a connection or opened a transaction. */
public final class Opener {
  /** What the stack beneath it has shown. */
  public enum Trait {
    /** Its site is the application's, or an unknown container's. */
    OWN,
    SURELY_OWN,
    /** A migration tool, a batch reader or a pool did it for its own ends. */
    TOOL,
    /** It is the method for which the nearest transactional proxy was called. */
    NEAREST_PROXY,
    /** An interceptor did it for a method that is not on the stack, as on another thread. */
    LACKS_PROXY,
    /** It called a transaction manager, and was not called by one. */
    CALLS_MANAGER
  }

  public final Site site;

  /** What the first baselines called it. */
  public final Supplier<Site> formerSite;

  /** The library's class and method that it called, if it called one. */
  public final @Nullable String called;

  private final Set<Trait> traits;

  Opener(Site site, Supplier<Site> formerSite, @Nullable String called, Set<Trait> traits) {
    this.site = site;
    this.formerSite = formerSite;
    this.called = called;
    this.traits = traits;
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof Opener
            && site.toString().equals(((Opener) other).site.toString())
            && is(Trait.TOOL) == ((Opener) other).is(Trait.TOOL));
  }

  @Override
  public int hashCode() {
    return site.toString().hashCode();
  }
}
