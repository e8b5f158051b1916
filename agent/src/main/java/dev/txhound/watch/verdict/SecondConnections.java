package dev.txhound.watch.verdict;

import static java.util.Objects.requireNonNull;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.Frame;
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
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Judges work that holds one connection and takes or uses another. */
public final class SecondConnections {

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

  /**
   * Called before the borrow, which is where a starved pool makes it hang. It is a finding unless
   * it gives the connection already held.
   */
  public @Nullable DelayedCause borrowing(Holder holder) {
    Hold outer = holder.current();
    Cause cause =
        outer == null || LeaseState.isPartOf(outer, borrowingFor.get())
            ? null
            : judge(holder, outer, "borrowing another connection");
    if (outer == null || cause == null) {
      return null;
    }
    DelayedCause delayed = new DelayedCause(cause);
    findings.of(outer).borrow = delayed;
    return delayed;
  }

  public void borrowed(DelayedCause borrow, boolean gaveSameConnection) {
    HoldFindings notes = findings.of(requireNonNull(borrow.cause.hold));
    notes.borrow = null;
    if (borrow.settle() && !gaveSameConnection) {
      notes.count(borrow.cause);
    }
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
    if (verdict.isBlocked && !outer.isEnlisted() && !holder.isInGlobalTransaction()) {
      findings.of(outer).countBlocked(cause);
      throw new BlockedCallException(cause, false);
    }
    return cause;
  }

  private Verdict verdictOn(Holder holder, Hold outer, String activity) {
    Options now = options.get();
    long step = ((long) holder.line.inJdbc() << 32) + activity.hashCode() + now.hashCode();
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
    CallStack stack = whole.below(Frame::isJdbcCall);
    if (stack.hasAboveApplication(frame -> frame.has(Role.TOOL) || frame.has(Role.POOL))
        || isDriversOwn(whole.aboveApplication())
        || Judge.isWaived(options.get(), Rule.SECOND_CONNECTION, stack)) {
      return Verdict.excused(IoCost.UNTIMED);
    }
    Cause cause = findings.of(outer).causeAt(Rule.SECOND_CONNECTION, stack).doing(activity);
    return Verdict.against(stack, cause, Judge.mayBlock(options.get(), cause, stack));
  }

  /**
   * Whether a driver makes the call for itself, and does not just pass it on. It may keep its large
   * objects or read its metadata through another connection.
   */
  private boolean isDriversOwn(List<Frame> frames) {

    if (frames.stream().anyMatch(frame -> frame.has(Role.TOOL))) {
      return true;
    }
    for (int i = 0; i + 1 < frames.size(); i++) {
      if (frames.get(i).isJdbcCall()) {
        Frame caller = frames.get(i + 1);
        return caller.has(Role.DRIVER)
            && !caller.isJdbcCall()
            && !caller.method().equals("invoke"); // A proxy only passes calls on.
      }
    }
    return false;
  }
}
