package dev.txhound.probe.handoff;

import dev.txhound.probe.RunningTask;
import dev.txhound.track.Serving;
import dev.txhound.track.TaskTags;
import dev.txhound.track.Worker;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Remembers which request handed off each task and thread. */
final class RequestTasks {
  final TaskTags<Serving> origins =
      new TaskTags<>(serving -> serving.request.hasEnded() && !serving.request.isSuspended());

  void handOff(Worker worker, Object task, boolean isNew) {
    Serving serving = worker.serving;
    Serving earlier = isNew ? null : origins.get(task);
    if ((serving == null && earlier == null) || mayWakeVirtualThread(task)) {
      return;
    }
    boolean sameRequest = earlier != null && serving != null && earlier.request == serving.request;
    // Where two hand off one object, nobody knows whose run is whose.
    boolean shared = earlier != null && !earlier.request.hasEnded() && !sameRequest;
    if (serving == null || shared || !serving.canHandOff()) {
      if (earlier != null) {
        origins.remove(task);
      }
    } else if (!(sameRequest && task instanceof Future)) {
      origins.put(task, serving);
    }
  }

  private static boolean mayWakeVirtualThread(Object task) {
    String type = task.getClass().getName();
    return type.equals("java.util.concurrent.ForkJoinTask$RunnableExecuteAction")
        || type.equals("java.util.concurrent.ForkJoinTask$AdaptedRunnableAction");
  }

  /** The part of a request that running this task is, if any. */
  @Nullable Serving start(@Nullable Object task, @Nullable Serving current) {
    Serving origin = origins.get(task);
    return origin == null || task == null ? null : origin.runs(new RunningTask(task), current);
  }
}
