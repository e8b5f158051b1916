package dev.txhound.watch.track;

import dev.txhound.analysis.stack.Opener;
import dev.txhound.analysis.stack.Opener.Trait;
import org.jspecify.annotations.Nullable;

/** An opener, with the place at which its holds count. */
public final class Opening {
  /** How the method that declares a transaction is known, where no stack showed it at the begin. */
  enum Declaration {
    /** There is none, or it is the opener. */
    ON_STACK,
    /** A later stack will show it. */
    AWAITED,
    /** It is the place. */
    FOUND
  }

  final Opener opener;
  final HoldSite place;
  final Declaration declaration;

  Opening(Opener opener, HoldSite place, Declaration declaration) {
    this.opener = opener;
    this.place = place;
    this.declaration = declaration;
  }

  /** Whether its place is a line of the application's, or will be. */
  boolean namesApplication() {
    return opener.is(Trait.OWN) || declaration != Declaration.ON_STACK;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Opening
        && opener.equals(((Opening) other).opener)
        && place == ((Opening) other).place;
  }

  @Override
  public int hashCode() {
    return opener.hashCode();
  }
}
