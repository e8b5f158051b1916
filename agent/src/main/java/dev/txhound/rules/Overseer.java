package dev.txhound.rules;

import dev.txhound.config.Level;
import dev.txhound.config.Options;
import dev.txhound.config.Rule;
import dev.txhound.stack.CallStack;
import dev.txhound.stack.Packages;
import dev.txhound.stack.Site;
import dev.txhound.track.Transaction;
import dev.txhound.track.Worker;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks at transactions while they are open and as they end, for what only time shows. */
public final class Overseer {
  private final Options options;
  private final Findings findings;
  private final long longNanos;

  public Overseer(Options options, Findings findings) {
    this.options = options;
    this.findings = findings;
    this.longNanos =
        options.level(Rule.LONG_TRANSACTION) == Level.IGNORED
            ? Long.MAX_VALUE
            : options.longTransaction().toNanos();
  }

  public void inspectOpen(Transaction transaction) {
    long now = System.nanoTime();
    TransactionNotes notes = TransactionNotes.ifAny(transaction);
    if (notes != null) {
      notes.publishLookupIfOverdue(now);
      Call call = notes.callInProgress;
      if (call != null) {
        call.bookUntil(now);
      }
    }
    Worker owner = transaction.owner();
    checkAge(transaction, owner == null ? null : owner.thread(), now);
  }

  /** Also catches a transaction that grew long and ended between two inspections. */
  public void inspectEnded(Transaction transaction, long nowNanos) {
    TransactionNotes notes = TransactionNotes.ifAny(transaction);
    if (notes != null) {
      notes.publishLookup();
    }
    checkAge(transaction, Thread.currentThread(), nowNanos);
  }

  private void checkAge(Transaction transaction, @Nullable Thread thread, long nowNanos) {
    long overrun = transaction.ageNanos(nowNanos) - longNanos;
    if (overrun <= 0) {
      return;
    }
    TransactionNotes notes = TransactionNotes.of(transaction, findings);
    if (notes.judgedAsLong.compareAndSet(false, true)) {
      recordLong(notes, thread);
    }
    Finding finding = notes.longFinding;
    if (finding != null) {
      long booked = notes.bookedOverrunNanos.getAndAccumulate(overrun, Math::max);
      finding.overrunNanos.addAndGet(Math.max(0, overrun - booked));
    }
  }

  private void recordLong(TransactionNotes notes, @Nullable Thread thread) {
    List<StackTraceElement> stack = thread == null ? List.of() : hostFrames(thread);
    if (isExcused(notes.transaction.site())
        || stack.stream().map(Site::of).anyMatch(this::isExcused)) {
      return;
    }
    Finding finding =
        findings.of(
            new Cause(
                notes.transaction,
                activity(notes, thread, stack),
                CallStack.lines(stack.stream())));
    notes.count(finding, false);
    notes.longFinding = finding;
  }

  private boolean isExcused(Site site) {
    return Excuses.isMigrationTool(site.className())
        || options.allowed().coversMethod(site.className(), site.method());
  }

  private static List<StackTraceElement> hostFrames(Thread thread) {
    List<StackTraceElement> frames = Arrays.asList(thread.getStackTrace());
    int firstOfHost = 0;
    for (int i = 0; i < frames.size(); i++) {
      if (frames.get(i).getClassName().equals("java.lang.TxhoundBridge")) {
        firstOfHost = i + 1;
      }
    }
    return frames.subList(firstOfHost, frames.size());
  }

  private static String activity(
      TransactionNotes notes, @Nullable Thread thread, List<StackTraceElement> stack) {
    if (thread == null) {
      return "nothing: its connection went back to the pool with the transaction open";
    }
    if (stack.isEmpty()) {
      return "nothing: its thread has ended";
    }
    String state;
    if (notes.callInProgress != null) {
      state = "waiting for I/O";
    } else if (notes.transaction.isInDriver()) {
      state = "waiting for the database";
    } else if (thread.equals(Thread.currentThread())) {
      state = "just ending";
    } else {
      state = thread.getState() == Thread.State.RUNNABLE ? "running" : "sleeping or waiting";
    }
    StackTraceElement nearest =
        stack.stream()
            .filter(frame -> !Packages.isJdkOrLibrary(frame))
            .findFirst()
            .orElse(stack.get(0));
    return state + " at " + Site.of(nearest);
  }
}
