package dev.txhound.integration;

import dev.txhound.library.Library;

/**
 * All that is known of one library. Both methods are called just before the library's first class
 * is defined, inside its class loader, so they only declare, and name its classes only in strings.
 */
public interface Integration {
  /** Says what its classes are for. */
  default void describe(Library library) {}

  /** Puts hooks into it. */
  default void install(Probes probes) {}
}
