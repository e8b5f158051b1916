package dev.txhound.probe.handoff;

import dev.txhound.caller.RequestPart;
import dev.txhound.probe.RunningTask;
import dev.txhound.track.Holder;
import dev.txhound.work.TaskTags;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Remembers which request handed off each task and thread. */
final class RequestTasks {
  final TaskTags<RequestPart> origins =
      new TaskTags<>(serving -> serving.request.hasEnded() && !serving.request.isSuspended());

  void handOff(Holder holder, Object task, boolean isNew) {
    RequestPart serving = holder.serving;
    RequestPart earlier = isNew ? null : origins.get(task);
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
  @Nullable RequestPart start(@Nullable Object task, @Nullable RequestPart current) {
    RequestPart origin = origins.get(task);
    return origin == null || task == null ? null : origin.runs(new RunningTask(task), current);
  }
}
