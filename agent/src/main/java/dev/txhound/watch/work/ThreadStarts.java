package dev.txhound.watch.work;

import dev.txhound.analysis.stack.Origin;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.support.library.Libraries;
import dev.txhound.support.library.Role;
import java.lang.StackWalker.StackFrame;

/** Tells a thread that is started for one task from one that will serve many. */
final class ThreadStarts {
  private final Stacks stacks;
  private final Libraries libraries;

  ThreadStarts(Stacks stacks) {
    this.stacks = stacks;
    this.libraries = stacks.origins().libraries;
  }

  /** That submits a task too, but hands nothing off. */
  static boolean wakesVirtualThread(StackFrame frame) {
    return frame.getClassName().equals("java.lang.VirtualThread")
        && !frame.getMethodName().equals("run");
  }

  /** For the thread that the caller is starting. */
  boolean isForOneTask() {
    return stacks
        .nearest(frame -> !libraries.has(Role.THREAD_API, frame.getDeclaringClass()))
        .map(this::startsOneForEachTask)
        .orElse(true);
  }

  private boolean startsOneForEachTask(StackFrame starter) {
    Origin origin = stacks.origins().of(starter.getDeclaringClass());
    return origin == Origin.APPLICATION
        || libraries.has(Role.THREAD_PER_TASK, starter.getDeclaringClass())
        // As in threads.forEach(Thread::start).
        || starter.getMethodName().startsWith("forEach")
        || starter.getClassName().startsWith("java.util.stream.")
        || (origin == Origin.UNDECIDED && isApplications(starter));
  }

  /**
   * Only the rest of the stack can tell one of the application's jars from an unknown library's.
   */
  private boolean isApplications(StackFrame starter) {
    return stacks.capture().isApplication(starter);
  }
}
