package dev.txhound.probe;

import org.jspecify.annotations.Nullable;

/** Runs on the host's thread as a hooked method is entered. */
@FunctionalInterface
public interface Hook {
  /** Runs as the method is left, with its result or its failure. */
  @FunctionalInterface
  interface Exit {
    void leave(@Nullable Object result, @Nullable Throwable failure) throws Exception;
  }

  @Nullable Exit enter(ThreadContext thread, @Nullable Object subject, @Nullable Object detail)
      throws Exception;
}
