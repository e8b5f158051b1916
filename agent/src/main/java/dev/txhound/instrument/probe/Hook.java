package dev.txhound.instrument.probe;

import org.jspecify.annotations.Nullable;

/**
 * Runs on the host's thread as a hooked method is entered, with the operands that its point names.
 */
@FunctionalInterface
public interface Hook<S, D> {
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

  /** Enters the outer hook, and then the inner. If that throws, the outer is left again. */
  static <S, D> Hook<S, D> both(
      Hook<? super S, ? super D> outer, Hook<? super S, ? super D> inner) {
    return (thread, subject, detail) -> {
      Exit first = outer.enter(thread, subject, detail);
      Exit second = null;
      try {
        second = inner.enter(thread, subject, detail);
        return both(first, second);
      } catch (Exception | Error failure) {
        abandon(second, failure);
        abandon(first, failure);
        throw failure;
      }
    };
  }

  /** Undoes what a hook has set, when woven code will never be given its exit. */
  static void abandon(@Nullable Exit exit, Throwable cause) {
    try {
      if (exit != null) {
        exit.leave(null, cause);
      }
    } catch (Exception secondFault) {
      // The first one is reported.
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

  @Nullable Exit enter(ThreadContext thread, @Nullable S subject, @Nullable D detail)
      throws Exception;
}
