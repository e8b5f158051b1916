package dev.txhound.work;

import dev.txhound.stack.CallStack;
import dev.txhound.stack.Packages;
import java.lang.StackWalker.StackFrame;

/** Tells a thread that is started for one task from one that will serve many. */
final class ThreadStarts {
  private static final String[] THREAD_API = {"java.lang.", "jdk.internal.", "kotlin.concurrent."};

  private static final String[] THREAD_PER_TASK_EXECUTORS = {
    "java.util.concurrent.CompletableFuture$ThreadPerTaskExecutor",
    "java.util.concurrent.StructuredTaskScope",
    "java.util.concurrent.ThreadPerTaskExecutor",
    "org.springframework.core.task."
  };

  private ThreadStarts() {}

  /** That submits a task too, but hands nothing off. */
  static boolean wakesVirtualThread(StackFrame frame) {
    return frame.getClassName().equals("java.lang.VirtualThread")
        && !frame.getMethodName().equals("run");
  }

  static boolean isForOneTask(CallStack stack) {
    for (StackFrame frame : stack.aboveApplication()) {
      if (!Packages.startsWithAny(frame.getClassName(), THREAD_API)) {
        // As in threads.forEach(Thread::start).
        boolean iterates =
            frame.getMethodName().startsWith("forEach")
                || frame.getClassName().startsWith("java.util.stream.");
        return iterates || Packages.startsWithAny(frame.getClassName(), THREAD_PER_TASK_EXECUTORS);
      }
    }
    return true;
  }
}
