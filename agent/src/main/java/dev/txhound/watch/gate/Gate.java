package dev.txhound.watch.gate;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.txhound.log.FindingText;
import dev.txhound.log.field.FindingFields;
import dev.txhound.support.config.Level;
import dev.txhound.support.config.Mode;
import dev.txhound.watch.caller.TestRun;
import dev.txhound.watch.finding.Cause;
import dev.txhound.watch.finding.Finding;
import dev.txhound.watch.track.Holder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * In {@code fail} mode, charges each violation to the test that caused it. Whatever no test has
 * been failed for by the end fails the run.
 */
public final class Gate {
  /** Fails a test in its framework's own way. */
  @FunctionalInterface
  public interface Failer {
    void fail(AssertionError failure) throws ReflectiveOperationException;
  }

  /** One finding in one test, or in none. */
  public static final class Charge {
    private final AtomicLong count = new AtomicLong();
    private final String text;
    private final StackTraceElement[] stack;

    private Charge(Finding finding, Cause cause) {
      text =
          FindingText.whole(
              finding.describe(cause).with(FindingFields.LEVEL, Level.VIOLATION.toString()));
      stack = cause.stackFromSite().toArray(new StackTraceElement[0]);
    }

    /** One of its occurrences was part of another finding. */
    public void takeBack() {
      count.decrementAndGet();
    }
  }

  private static final int MAX_SHOWN = 10;

  private final boolean armed;
  private final Set<TestRun> running = ConcurrentHashMap.newKeySet();
  private final Lock lock = new ReentrantLock();

  /** The key is null for what no running test caused. */
  private final Map<@Nullable TestRun, Map<Finding, Charge>> charges = new HashMap<>();

  private volatile boolean sawTests;

  public Gate(Mode mode) {
    armed = mode == Mode.FAIL;
  }

  public boolean isArmed() {
    return armed;
  }

  Set<TestRun> running() {
    return running;
  }

  /** Makes the thread work for a new test, until {@link #leave}. */
  public TestRun enter(Holder holder, boolean isContainer) {
    TestRun outer = holder.test();
    if (outer != null && outer.isContainer) {
      // Its set-up is done, and its requests have been answered.
      outer.calledPorts.clear();
    }
    TestRun test = new TestRun(outer, isContainer);
    holder.setTest(test);
    running.add(test);
    sawTests = true;
    return test;
  }

  public void leave(Holder holder, TestRun test) {
    test.end();
    running.remove(test);
    holder.setTest(test.outer);
  }

  /** Null unless it is a violation that fails a test or the run. */
  public @Nullable Charge charge(Finding finding, Cause cause) {
    if (!armed || !finding.offendsAs(cause)) {
      return null;
    }
    TestRun test = cause.hold == null ? null : cause.hold.test();
    lock.lock();
    try {
      Charge charge =
          charges
              .computeIfAbsent(
                  test == null || test.isOver() ? null : test, first -> new LinkedHashMap<>())
              .computeIfAbsent(finding, first -> new Charge(finding, cause));
      charge.count.incrementAndGet();
      return charge;
    } finally {
      lock.unlock();
    }
  }

  /** Ends the test that the thread itself runs, and fails it if it caused a violation. */
  public void judge(Holder holder, Failer failer) throws ReflectiveOperationException {
    TestRun test = holder.test();
    if (test == null || test.isOver() || test.thread != holder.thread()) {
      return;
    }
    test.end();
    List<Charge> due = due(owner -> owner == test);
    if (due.isEmpty()) {
      return;
    }
    AssertionError failure = new AssertionError("txhound: " + describe(due));
    failure.setStackTrace(due.get(0).stack);
    failer.fail(failure);
    // Only now: had the framework refused the failure, the run would have to fail instead.
    lock.lock();
    try {
      charges.remove(test);
    } finally {
      lock.unlock();
    }
  }

  /** Why the run must fail; null if it need not. */
  public @Nullable String failureOfRun() {
    List<Charge> due = due(owner -> true);
    if (due.isEmpty()) {
      return null;
    }
    return sawTests
        ? "failing this run, with exit code 3. No single test answers for what follows: it came from"
            + " start-up, a scheduler, a listener, work that outlived its test, or one of several"
            + " parallel tests."
            + System.lineSeparator()
            + describe(due)
        : "failing this run for the violations above";
  }

  private List<Charge> due(Predicate<@Nullable TestRun> ofOwner) {
    lock.lock();
    try {
      return charges.entrySet().stream()
          .filter(owned -> ofOwner.test(owned.getKey()))
          .flatMap(owned -> owned.getValue().values().stream())
          .filter(charge -> charge.count.get() > 0)
          .collect(toList());
    } finally {
      lock.unlock();
    }
  }

  private static String describe(List<Charge> due) {
    String lineBreak = System.lineSeparator();
    String shown =
        due.stream().limit(MAX_SHOWN).map(charge -> charge.text).collect(joining(lineBreak));
    return due.size() <= MAX_SHOWN
        ? shown
        : shown + lineBreak + "and " + (due.size() - MAX_SHOWN) + " more, which check lists";
  }
}
