package dev.txhound.instrument.integration;

import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;

/**
 * All that is known of one library. {@link #describe} and {@link #install} are called just before
 * the library's first class is defined, inside its class loader, so they only declare, and name its
 * classes only in strings.
 */
public interface Integration {
  /** Names the versions that it fits. A host calls this only to explain a hook that does not. */
  default void fits(Fit fit) {}

  /** Says what its classes are for. */
  default void describe(Library library) {}

  /** Names its clients, templates and annotations. This is called later, and only if needed. */
  default void declare(Apis apis) {}

  /** Puts hooks into it. */
  default void install(Probes probes) {}
}
