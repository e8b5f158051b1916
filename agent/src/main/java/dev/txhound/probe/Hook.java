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

  /** Thrown by an exit, to make the method throw the cause. */
  final class Instead extends Exception {
    private static final long serialVersionUID = 1;

    public Instead(Exception cause) {
      super(cause);
    }
  }

  /** For two hooks on one method: the inner one is left first. */
  static @Nullable Exit both(@Nullable Exit outer, @Nullable Exit inner) {
    if (outer == null || inner == null) {
      return outer == null ? inner : outer;
    }
    return (result, failure) -> {
      try {
        inner.leave(result, failure);
      } finally {
        outer.leave(result, failure);
      }
    };
  }

  @Nullable Exit enter(ThreadContext thread, @Nullable Object subject, @Nullable Object detail)
      throws Exception;
}
