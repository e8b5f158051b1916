package dev.txhound.watch.verdict;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.Origins;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.support.KeyedTable;
import dev.txhound.support.config.CurrentOptions;
import dev.txhound.support.config.Level;
import dev.txhound.support.config.Options;
import dev.txhound.support.config.Rule;
import dev.txhound.support.library.Role;
import dev.txhound.support.sample.Walks;
import dev.txhound.watch.finding.Cause;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.track.LeaseState;
import dev.txhound.watch.track.Session;
import java.lang.StackWalker.StackFrame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Judges work that holds one connection and takes or uses another. */
public final class SecondConnections {
  /** A borrow under another hold. It is a finding unless it gives the connection already held. */
  public static final class Borrow {
    private final HoldFindings notes;
    private final DelayedCause delayed;

    private Borrow(HoldFindings notes, DelayedCause delayed) {
      this.notes = notes;
      this.delayed = delayed;
    }

    public void finish(boolean gaveSameConnection) {
      notes.borrow = null;
      if (delayed.settle() && !gaveSameConnection) {
        notes.count(delayed.cause);
      }
    }
  }

  /** What a stack says of taking or using another connection. */
  private static final class Verdict {
    static final Verdict EXCUSED = new Verdict(null, false);

    final @Nullable Cause cause;
    final boolean mayBlock;

    Verdict(@Nullable Cause cause, boolean mayBlock) {
      this.cause = cause;
      this.mayBlock = mayBlock;
    }

    private String identity() {
      return cause == null ? "" : cause.identity();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Verdict && identity().equals(((Verdict) other).identity());
    }

    @Override
    public int hashCode() {
      return identity().hashCode();
    }
  }

  /** Read only under another hold, so that a first borrow pays nothing for it. */
  private static final ThreadLocal<@Nullable Object> borrowingFor = new ThreadLocal<>();

  private final CurrentOptions options;
  private final Stacks stacks;
  private final HoldFindings.Source findings;
  private final Walks<Verdict> walks;

  public SecondConnections(CurrentOptions options, Stacks stacks, HoldFindings.Source findings) {
    this.options = options;
    this.stacks = stacks;
    this.findings = findings;
    this.walks = stacks.walks();
  }

  /** Until it is given null, this thread's borrows are parts of one logical connection. */
  public static void borrowFor(@Nullable Object logicalConnection) {
    if (logicalConnection == null) {
      borrowingFor.remove();
    } else {
      borrowingFor.set(logicalConnection);
    }
  }

  /** Called before the borrow, which is where a starved pool makes it hang. */
  public @Nullable Borrow borrowing(Holder holder) {
    Hold outer = holder.current();
    Cause cause =
        outer == null || LeaseState.isPartOf(outer, borrowingFor.get())
            ? null
            : judge(holder, outer, "borrowing another connection");
    if (outer == null || cause == null) {
      return null;
    }
    HoldFindings notes = findings.of(outer);
    DelayedCause delayed = new DelayedCause(cause);
    notes.borrow = delayed;
    return new Borrow(notes, delayed);
  }

  public void using(Holder holder, Session session) {
    Hold outer = session.leaseState.takeOuterHold(holder);
    Cause cause = outer == null ? null : judge(holder, outer, "using another connection");
    if (outer != null && cause != null) {
      findings.of(outer).count(cause);
    }
  }

  private @Nullable Cause judge(Holder holder, Hold outer, String activity) {
    if (options.get().level(Rule.SECOND_CONNECTION) == Level.IGNORED) {
      return null;
    }
    Verdict verdict = verdictOn(holder, outer, activity);
    if (verdict.cause == null) {
      return null;
    }
    Cause cause = verdict.cause.repeatedIn(outer);
    // Under a transaction manager, a borrow may well give the same connection again.
    if (verdict.mayBlock && !outer.isEnlisted() && !holder.isInGlobalTransaction()) {
      findings.of(outer).countBlocked(cause);
      throw new BlockedCallException(cause, false);
    }
    return cause;
  }

  private Verdict verdictOn(Holder holder, Hold outer, String activity) {
    Options now = options.get();
    long step = ((long) holder.callingLine() << 32) + activity.hashCode() + now.hashCode();
    Verdict guessed =
        Judge.mayGuess(outer, now) ? walks.guess(KeyedTable.mix(outer.kind(), step)) : null;
    // No guess excuses anything.
    if (guessed != null && guessed.cause != null) {
      return guessed;
    }
    outer.settleSite();
    return walks.find(KeyedTable.mix(outer.kind(), step), any -> true, () -> walk(outer, activity));
  }

  private Verdict walk(Hold outer, String activity) {
    CallStack whole = stacks.capture();
    CallStack stack = whole.belowJdbcCalls();
    if (stack.isToolsOwn()
        || isDriversOwn(whole.aboveApplication())
        || Judge.isWaived(options.get(), Rule.SECOND_CONNECTION, stack)) {
      return Verdict.EXCUSED;
    }
    Cause cause = findings.of(outer).causeAt(Rule.SECOND_CONNECTION, stack).doing(activity);
    return new Verdict(cause, Judge.mayBlock(options.get(), cause, stack));
  }

  /**
   * Whether a driver makes the call for itself, and does not just pass it on. It may keep its large
   * objects or read its metadata through another connection.
   */
  private boolean isDriversOwn(List<StackFrame> frames) {
    Origins origins = stacks.origins();
    if (frames.stream()
        .anyMatch(frame -> origins.libraries.has(Role.TOOL, frame.getDeclaringClass()))) {
      return true;
    }
    for (int i = 0; i + 1 < frames.size(); i++) {
      if (origins.isJdbcCall(frames.get(i))) {
        StackFrame caller = frames.get(i + 1);
        return origins.libraries.has(Role.DRIVER, caller.getDeclaringClass())
            && !origins.isJdbcCall(caller)
            && !caller.getMethodName().equals("invoke"); // A proxy only passes calls on.
      }
    }
    return false;
  }
}
