package dev.txhound.support;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field that is added to a class of the JDK's, where a map would take longer than the work that
 * it follows. The JVM allows that only as the class loads, so there is none in one that is older
 * than the agent.
 */
public final class AddedField {
  public static final AddedField TAG_OF_STAGE = new AddedField("ForkJoinTask", "txhound$tag");

  static final AddedField NOTE_OF_STAGE = new AddedField("CompletableFuture", "txhound$note");
  static final AddedField NOTE_OF_TASK = new AddedField("FutureTask", "txhound$note");
  static final AddedField NOTE_OF_FORK = new AddedField("ForkJoinTask", "txhound$note");

  public static final List<AddedField> ALL =
      List.of(TAG_OF_STAGE, NOTE_OF_STAGE, NOTE_OF_TASK, NOTE_OF_FORK);

  /** By its internal name. */
  public final String owner;

  public final String name;

  /** Set as the class loads, and so before any thread has an object of it. */
  private boolean isAdded;

  private AddedField(String owner, String name) {
    this.owner = "java/util/concurrent/" + owner;
    this.name = name;
  }

  public boolean isAdded() {
    return isAdded;
  }

  /** Null if it could not be added. */
  @Nullable VarHandle handleIn(Class<?> loadedOwner) {
    try {
      return isAdded
          ? MethodHandles.privateLookupIn(loadedOwner, MethodHandles.lookup())
              .findVarHandle(loadedOwner, name, Object.class)
          : null;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the field was added", e);
    }
  }

  public void wasAdded() {
    isAdded = true;
  }
}
