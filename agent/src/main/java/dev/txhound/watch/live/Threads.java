package dev.txhound.watch.live;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** All threads of this JVM, the virtual ones too. */
public final class Threads {
  private static final int MAX_VIRTUAL_THREADS = 10_000;

  private Threads() {}

  /** Needs the package jdk.internal.vm to be open. */
  public static Map<Thread, StackTraceElement[]> withStacks() throws ReflectiveOperationException {
    Map<Thread, StackTraceElement[]> stacks = new HashMap<>(Thread.getAllStackTraces());
    Class<?> containers =
        Class.forName(Object.class.getModule(), "jdk.internal.vm.ThreadContainers");
    if (containers != null) {
      addAll(
          containers.getMethod("root").invoke(null), stacks, stacks.size() + MAX_VIRTUAL_THREADS);
    }
    return stacks;
  }

  private static void addAll(Object container, Map<Thread, StackTraceElement[]> stacks, int limit)
      throws ReflectiveOperationException {
    Class<?> type = Class.forName("jdk.internal.vm.ThreadContainer");
    ((Stream<?>) type.getMethod("threads").invoke(container))
        .takeWhile(thread -> stacks.size() < limit)
        .forEach(thread -> stacks.computeIfAbsent((Thread) thread, Thread::getStackTrace));
    for (Object child : ((Stream<?>) type.getMethod("children").invoke(container)).toArray()) {
      addAll(child, stacks, limit);
    }
  }
}
