package dev.txhound.log;

import java.io.File;
import java.io.IOException;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/** What went wrong inside the agent, each kind said once. Any thread may call, and none waits. */
public final class Problems {
  private final Set<String> said = ConcurrentHashMap.newKeySet();
  private final Queue<LogRecord> unsaid = new ConcurrentLinkedQueue<>();

  public void missingHook(String hook, String reason) {
    add(
        hook,
        "hook",
        "no hook in " + hook + ", because " + reason + "; calls through it go unseen");
  }

  public void unwoven(String className, Throwable cause) {
    add("unwoven", "hook", "could not put hooks into " + className + ": " + describe(cause));
  }

  public void fault(Throwable fault) {
    // Running out of stack or memory is the host's condition, and no fault of the agent's.
    if (!(fault instanceof VirtualMachineError)) {
      add(
          "fault",
          "fault",
          "an internal fault was contained, and findings may be missing: " + describe(fault));
    }
  }

  public void cannotStop(Throwable cause) {
    add(
        "stop",
        "stop",
        "a statement or call could not be stopped, and runs on: " + describe(cause));
  }

  void cannotWrite(File file, IOException cause) {
    add(
        "disk",
        "disk",
        "cannot write the log "
            + file
            + " ("
            + cause.getMessage()
            + "); findings still appear here");
  }

  /** Leaves out the message, which may quote the host's data. */
  private static String describe(Throwable fault) {
    StackTraceElement[] stack = fault.getStackTrace();
    for (StackTraceElement frame : stack) {
      if (frame.getClassName().startsWith("dev.txhound.")) {
        return fault.getClass().getName() + " at " + frame;
      }
    }
    return fault.getClass().getName();
  }

  private void add(String key, String kind, String message) {
    if (said.add(key)) {
      unsaid.add(new LogRecord(LogRecord.PROBLEM).with("kind", kind).with("message", message));
    }
  }

  public void drainTo(Consumer<LogRecord> sink) {
    for (LogRecord problem; (problem = unsaid.poll()) != null; ) {
      sink.accept(problem);
    }
  }
}
