package dev.txhound.work;

import dev.txhound.caller.TestRun;
import dev.txhound.stack.Stacks;
import dev.txhound.track.Holder;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import org.jspecify.annotations.Nullable;

/** In {@code fail} mode, remembers which test handed off each task and thread. */
public final class TestTasks {
  private static final boolean HAS_VIRTUAL_THREADS = Runtime.version().feature() >= 19;

  private final Stacks stacks;
  private final TaskTags<TestRun> owners = new TaskTags<>(TestRun::isOver);

  public TestTasks(Stacks stacks) {
    this.stacks = stacks;
  }

  public TaskTags<?> tags() {
    return owners;
  }

  public void handOff(Holder holder, Object task, boolean isNew) {
    TestRun test = holder.startsServices ? null : holder.test;
    TestRun earlier = isNew ? null : owners.get(task);
    if ((test == earlier && (test == null || task instanceof Future)) || wakesVirtualThread(task)) {
      return;
    }
    // Where two hand off one object, nobody knows whose run is whose.
    if (test == null
        || (earlier != null && earlier != test && !earlier.isOver() && !earlier.isContainer)) {
      owners.remove(task);
    } else {
      owners.put(task, test);
    }
  }

  private boolean wakesVirtualThread(Object task) {
    return HAS_VIRTUAL_THREADS
        && task.getClass().getName().startsWith("java.util.concurrent.ForkJoinTask$")
        && stacks.capture(ThreadStarts::wakesVirtualThread) == null;
  }

  public void startThread(Holder holder, Thread started) {
    if (holder.test != null && ThreadStarts.isForOneTask(stacks.capture())) {
      handOff(holder, started, true);
    }
  }

  /** A periodic job is a scheduler's, whichever test happened to start that. */
  public @Nullable TestRun ownerOf(@Nullable Object task) {
    TestRun owner = owners.get(task);
    return owner != null
            && task instanceof RunnableScheduledFuture
            && ((RunnableScheduledFuture<?>) task).isPeriodic()
        ? null
        : owner;
  }
}
