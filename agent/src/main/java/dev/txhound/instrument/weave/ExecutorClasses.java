package dev.txhound.instrument.weave;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import net.bytebuddy.jar.asm.ClassReader;

/** Recognises the classes of executors as they load, without asking a class loader. */
final class ExecutorClasses {
  static final List<String> TYPES =
      List.of(
          "java/util/concurrent/AbstractExecutorService",
          "java/util/concurrent/Executor",
          "java/util/concurrent/ExecutorService",
          "java/util/concurrent/ScheduledExecutorService");

  private final Set<String> known = ConcurrentHashMap.newKeySet();

  /** For a class that has one of the types among its constants. */
  boolean isExecutor(ClassReader reader) {
    boolean executes = reader.getSuperName() != null && TYPES.contains(reader.getSuperName());
    for (String implemented : reader.getInterfaces()) {
      executes |= TYPES.contains(implemented);
    }
    if (executes) {
      known.add(reader.getClassName());
    }
    return executes;
  }

  /** The loop that takes the tasks often stands in a nested class. */
  boolean isNestedInOne(String internalName) {
    int nesting = internalName.lastIndexOf('$');
    return nesting > 0 && !known.isEmpty() && known.contains(internalName.substring(0, nesting));
  }
}
