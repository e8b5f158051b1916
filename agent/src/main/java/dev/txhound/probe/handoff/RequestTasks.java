package dev.txhound.probe.handoff;

import dev.txhound.probe.RunningTask;
import dev.txhound.track.Serving;
import dev.txhound.track.WeakIdentityMap;
import dev.txhound.track.Worker;
import org.jspecify.annotations.Nullable;

/** Remembers which request handed off each task and thread. */
final class RequestTasks {
  private final WeakIdentityMap<Serving> origins = new WeakIdentityMap<>();

  /** Until a request has handed something off, no task that starts to run is looked up. */
  private volatile boolean inUse;

  void handOff(Worker worker, Object task) {
    Serving serving = worker.serving;
    if ((serving == null && !inUse) || mayWakeVirtualThread(task)) {
      return;
    }
    Serving earlier = origins.get(task);
    boolean shared =
        earlier != null
            && !earlier.request.hasEnded()
            && (serving == null || earlier.request != serving.request);
    // Where two hand off one object, nobody knows whose run is whose.
    if (serving == null || shared || !serving.canHandOff()) {
      if (earlier != null) {
        origins.remove(task);
      }
    } else {
      inUse = true;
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
    Serving origin = inUse ? origins.get(task) : null;
    return origin == null || task == null ? null : origin.runs(new RunningTask(task), current);
  }
}
