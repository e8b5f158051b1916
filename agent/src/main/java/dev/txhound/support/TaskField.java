package dev.txhound.support;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.VarHandle;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/**
 * A field that is added to {@code ForkJoinTask}, and so to each stage of a future. A map would take
 * longer than the stage. There is none where that class was loaded before the agent came.
 */
public final class TaskField {

  /** A read may come where no class must be loaded, so the first write makes the handle. */
  private static boolean wasWritten;

  private static final class Handle {
    static final VarHandle FIELD =
        requireNonNull(AddedField.TAG_OF_STAGE.handleIn(ForkJoinTask.class));
  }

  private TaskField() {}

  public static boolean isIn(Object task) {
    return AddedField.TAG_OF_STAGE.isAdded() && task instanceof ForkJoinTask;
  }

  /** Whether a write would load no class. */
  public static boolean isReadyIn(Object task) {
    return wasWritten && task instanceof ForkJoinTask;
  }

  public static @Nullable Object get(Object task) {
    return wasWritten ? Handle.FIELD.get((ForkJoinTask<?>) task) : null;
  }

  public static void set(Object task, @Nullable Object value) {
    if (wasWritten || value != null) {
      Handle.FIELD.set((ForkJoinTask<?>) task, value);
      if (!wasWritten) {
        wasWritten = true;
      }
    }
  }
}
