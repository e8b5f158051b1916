package dev.txhound.instrument.probe.work;

import java.util.List;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** What only the inside of one kind of task can tell. */
public interface TaskShape {
  TaskShape PLAIN = new TaskShape() {};

  /** The future that its end completes, if it has one. Asked as it begins. */
  default @Nullable Object resultOf(Object task) {
    return task instanceof FutureTask ? task : null;
  }

  /** The futures that it could not begin without. */
  default List<@Nullable Object> inputsOf(Object task) {
    return List.of();
  }
}
