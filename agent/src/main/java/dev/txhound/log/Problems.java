package dev.txhound.log;

import static java.util.Objects.requireNonNull;

import dev.txhound.log.field.AcceptedFields;
import dev.txhound.log.field.BorrowFields;
import dev.txhound.log.field.CallFields;
import dev.txhound.log.field.CancellationsFields;
import dev.txhound.log.field.DeletedFields;
import dev.txhound.log.field.DryFields;
import dev.txhound.log.field.DryHolderFields;
import dev.txhound.log.field.EndFields;
import dev.txhound.log.field.EnteredFields;
import dev.txhound.log.field.FindingFields;
import dev.txhound.log.field.HolderFields;
import dev.txhound.log.field.LiveHolderFields;
import dev.txhound.log.field.PoolFields;
import dev.txhound.log.field.ProblemFields;
import dev.txhound.log.field.RepeatsFields;
import dev.txhound.log.field.TransactionsFields;
import dev.txhound.support.config.Export;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** What went wrong inside the agent, each kind said once. Any thread may call, and none waits. */
public final class Problems {
  public static final List<String> KINDS =
      List.of("hook", "fault", "bound", "feature", "disk", "stop", "metrics");

  /** The kinds that hide no violation. What a full disk lost shows as a gap in the log. */
  public static final Set<String> HARMLESS = Set.of("feature", "disk", "stop", "metrics");

  private static final String RUNS_ON = "a statement or call could not be stopped, and runs on: ";

  /**
   * Fetched at start: a class that is first initialized on a full heap or stack stays unusable, and
   * its records would be lost for good.
   */
  @SuppressWarnings("unused")
  private static final List<Object> RECORD_TYPES =
      List.of(
          AcceptedFields.TYPE,
          BorrowFields.SITE,
          CallFields.ENTRY,
          EnteredFields.TYPE,
          CancellationsFields.TYPE,
          DeletedFields.TYPE,
          DryFields.TYPE,
          DryHolderFields.COUNT,
          EndFields.TYPE,
          FindingFields.TYPE,
          HolderFields.SITE,
          LiveHolderFields.HOLDING,
          PoolFields.TYPE,
          ProblemFields.TYPE,
          RepeatsFields.TYPE,
          TransactionsFields.TYPE);

  private final Set<String> said = ConcurrentHashMap.newKeySet();
  private final List<LogRecord<ProblemFields>> all = new CopyOnWriteArrayList<>();
  private final Map<String, AtomicLong> counts = new ConcurrentHashMap<>();

  /** Set without allocating, and put into words once there is room. */
  private volatile boolean starved;

  /** For a hook that no violation is found through. */
  public void missingFeature(String hook, String reason) {
    add(
        hook,
        "feature",
        "no hook in " + hook + ", because " + reason + "; a zombie or a route may go unseen");
  }

  /** For one whose lack hides no violation. */
  public void unknownLibrary(String kind, String consequence) {
    add(kind, "feature", consequence);
  }

  public void unknownManager(String opener) {
    add(
        "manager",
        "hook",
        "the transaction of "
            + opener
            + " was committed after its connection was closed, as by a transaction manager that txhound does not know; calls between the two go unseen, and it is taken for a leak");
  }

  public void cannotExport(Export export, String reason) {
    add("export " + export, "feature", "export=" + export + " does nothing, because " + reason);
  }

  public void exportFailed(Export export, Throwable cause) {
    add(
        "export fault " + export,
        "feature",
        "export=" + export + " has failed: " + describe(cause));
  }

  public void unscanned(String what) {
    add(what, "scan", what);
  }

  public void scanCut(String opener, int others) {
    add(
        "cut",
        "feature",
        opener
            + (others > 0 ? " and " + others + " more reach" : " reaches")
            + " more calls than a scan follows, so only some are listed");
  }

  public void boundReached(String what) {
    add("bound", "bound", what);
  }

  public void missingHook(String hook, String reason) {
    add(
        hook,
        "hook",
        "no hook in " + hook + ", because " + reason + "; calls through it go unseen");
  }

  public void unwoven(String className, Throwable cause) {
    add("unwoven", "hook", "could not put hooks into " + className + ": " + describe(cause));
  }

  /** Never throws. */
  public void fault(Throwable fault) {
    try {
      if (fault instanceof VirtualMachineError) {
        starved = true;
      } else {
        add(
            "fault",
            "fault",
            "an internal fault was contained, and findings may be missing: " + describe(fault));
      }
    } catch (VirtualMachineError noRoomToSaySo) {
      starved = true;
    }
  }

  public void cannotStop(Throwable cause) {
    add("stop", "stop", RUNS_ON + describe(cause));
  }

  public void cannotStop(String why) {
    add("stop " + why, "stop", RUNS_ON + why);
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
      try {
        all.add(
            new LogRecord<>(ProblemFields.TYPE)
                .with(ProblemFields.KIND, kind)
                .with(ProblemFields.MESSAGE, message));
      } catch (VirtualMachineError noRoom) {
        said.remove(key);
        throw noRoom;
      }
    }
  }

  /** Oldest first. It only grows. */
  public List<LogRecord<ProblemFields>> all() {
    if (starved) {
      add(
          "starved",
          "fault",
          "the JVM ran out of memory or stack while the agent was at work, so findings from that moment may be missing");
      starved = false;
    }
    return all;
  }

  /** How often one of this kind has happened, said or not. */
  public long count(String kind) {
    AtomicLong count = counts.get(kind);
    return count == null ? 0 : count.get();
  }
}
