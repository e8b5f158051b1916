package dev.txhound.support;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.VarHandle;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** The {@link AddedField} in which each of the JDK's futures has what is behind it. */
public final class NoteField {
  /** A read may come where no class must be loaded, so the first write makes the handles. */
  private static volatile boolean wasWritten;

  private static final class Handles {
    static final @Nullable VarHandle OF_STAGE =
        AddedField.NOTE_OF_STAGE.handleIn(CompletableFuture.class);
    static final @Nullable VarHandle OF_TASK = AddedField.NOTE_OF_TASK.handleIn(FutureTask.class);
    static final @Nullable VarHandle OF_FORK = AddedField.NOTE_OF_FORK.handleIn(ForkJoinTask.class);
  }

  private NoteField() {}

  public static boolean wasWritten() {
    return wasWritten;
  }

  /** Loads none of these classes. */
  public static boolean isIn(Object future) {
    return (AddedField.NOTE_OF_STAGE.isAdded() && future instanceof CompletableFuture)
        || (AddedField.NOTE_OF_FORK.isAdded() && future instanceof ForkJoinTask)
        || (AddedField.NOTE_OF_TASK.isAdded() && future instanceof FutureTask);
  }

  public static @Nullable Object get(Object future) {
    if (!wasWritten) {
      return null;
    } else if (future instanceof CompletableFuture) {
      return requireNonNull(Handles.OF_STAGE).getVolatile((CompletableFuture<?>) future);
    }
    return future instanceof ForkJoinTask
        ? requireNonNull(Handles.OF_FORK).getVolatile((ForkJoinTask<?>) future)
        : requireNonNull(Handles.OF_TASK).getVolatile((FutureTask<?>) future);
  }

  public static boolean replace(Object future, @Nullable Object expected, Object value) {
    VarHandle handle =
        future instanceof CompletableFuture
            ? Handles.OF_STAGE
            : future instanceof ForkJoinTask ? Handles.OF_FORK : Handles.OF_TASK;
    if (!wasWritten) {
      wasWritten = true;
    }
    return requireNonNull(handle).compareAndSet(future, expected, value);
  }
}
