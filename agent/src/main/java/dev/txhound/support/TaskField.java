package dev.txhound.support;

import java.lang.invoke.MethodHandles;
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
    static final VarHandle FIELD = find();

    private static VarHandle find() {
      try {
        return MethodHandles.privateLookupIn(ForkJoinTask.class, MethodHandles.lookup())
            .findVarHandle(ForkJoinTask.class, AddedField.TAG_OF_STAGE.name, Object.class);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("the field was added", e);
      }
    }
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
