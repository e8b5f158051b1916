package dev.txhound.log;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** What went wrong inside the agent, each kind said once. Any thread may call, and none waits. */
public final class Problems {
  public static final List<String> KINDS = List.of("hook", "fault", "disk", "stop", "metrics");

  private final Set<String> said = ConcurrentHashMap.newKeySet();
  private final List<LogRecord> all = new CopyOnWriteArrayList<>();
  private final Map<String, AtomicLong> counts = new ConcurrentHashMap<>();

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

  public void cannotServe(String address, IOException cause) {
    add(
        "metrics " + address,
        "metrics",
        "cannot serve metrics on "
            + address
            + " ("
            + cause.getMessage()
            + "); trying again every 10 seconds");
  }

  void cannotWrite(String file, IOException cause) {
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
    // No lambda, since the weaver calls this inside class loading.
    counts.putIfAbsent(kind, new AtomicLong());
    requireNonNull(counts.get(kind)).incrementAndGet();
    if (said.add(key)) {
      all.add(new LogRecord(LogRecord.PROBLEM).with("kind", kind).with("message", message));
    }
  }

  /** Oldest first. It only grows. */
  public List<LogRecord> all() {
    return all;
  }

  /** How often one of this kind has happened, said or not. */
  public long count(String kind) {
    AtomicLong count = counts.get(kind);
    return count == null ? 0 : count.get();
  }
}
