package dev.txhound.watch.work;

import dev.txhound.analysis.stack.Frame;
import dev.txhound.analysis.stack.Origin;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.support.library.Role;

/** Tells a thread that is started for one task from one that will serve many. */
final class ThreadStarts {
  private final Stacks stacks;

  ThreadStarts(Stacks stacks) {
    this.stacks = stacks;
  }

  /** That submits a task too, but hands nothing off. */
  static boolean wakesVirtualThread(Frame frame) {
    return frame.className().equals("java.lang.VirtualThread") && !frame.method().equals("run");
  }

  /** For the thread that the caller is starting. */
  boolean isForOneTask() {
    return stacks
        .nearest(frame -> !frame.has(Role.THREAD_API))
        .map(this::startsOneForEachTask)
        .orElse(true);
  }

  private boolean startsOneForEachTask(Frame starter) {
    Origin origin = starter.origin();
    return origin == Origin.APPLICATION
        || starter.has(Role.THREAD_PER_TASK)
        // As in threads.forEach(Thread::start).
        || starter.method().startsWith("forEach")
        || starter.className().startsWith("java.util.stream.")
        ||
        // Only the rest of the stack can tell the application's jar from an unknown library's.
        (origin == Origin.UNDECIDED && stacks.capture().isApplication(starter));
  }
}
