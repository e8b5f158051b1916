package dev.txhound.watch.verdict;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.log.LogRecord;
import dev.txhound.log.field.LiveHolderFields;
import dev.txhound.support.Site;
import dev.txhound.support.library.Role;
import dev.txhound.watch.caller.RequestPart;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Holder;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells what the work behind a connection is doing: {@code doing}, {@code state}, {@code at} and
 * {@code target}.
 */
public final class Activities {
  public static final String IO = "io";
  public static final String DATABASE = "database";
  public static final String APPLICATION = "application";

  static final String THREAD_ENDED = "its thread has ended";

  private final Stacks stacks;
  private final NeverReported neverReported;

  public Activities(Stacks stacks, NeverReported neverReported) {
    this.stacks = stacks;
    this.neverReported = neverReported;
  }

  /**
   * Describes a hold.
   *
   * @param ofItsWork all the holds of its work, since a call is noted under only one
   * @param mayTakeStack is asked first, since another thread's stack can stop the JVM for a moment
   */
  public LogRecord<LiveHolderFields> of(
      Hold hold, List<Hold> ofItsWork, BooleanSupplier mayTakeStack) {
    Holder owner = hold.owner();
    TimedCall call =
        ofItsWork.stream()
            .map(Activities::callOf)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    String at = call == null ? null : call.site();
    if (at == null && owner != null && owner.absence() == null && mayTakeStack.getAsBoolean()) {
      CallStack stack = stacks.snapshot(owner.thread().getStackTrace());
      at = stack.frames().isEmpty() ? null : stack.site().toString();
    }
    return LogRecord.<LiveHolderFields>item()
        .with(
            LiveHolderFields.DOING,
            ofItsWork.stream().anyMatch(Hold::isInDriver)
                ? DATABASE
                : call != null ? IO : APPLICATION)
        .with(LiveHolderFields.STATE, call != null ? null : stateOf(owner, ofItsWork))
        .with(LiveHolderFields.AT, at)
        .with(LiveHolderFields.TARGET, call == null ? null : call.target.shown());
  }

  /** Null while a thread runs the work. */
  static @Nullable String whyAway(Holder owner) {
    Holder.Absence absence = owner.absence();
    if (hasLostItsThread(owner)) {
      return THREAD_ENDED;
    } else if (absence == null) {
      return null;
    }
    RequestPart part = owner.requestPart();
    return absence == Holder.Absence.REQUEST_SUSPENDED && part != null && part.request.hasEnded()
        ? Holder.Absence.REQUEST_ENDED.text
        : absence.text;
  }

  /** A request or a coroutine is bound to no thread. */
  static boolean hasLostItsThread(Holder owner) {
    Holder.Absence absence = owner.absence();
    return (absence == null || absence == Holder.Absence.TASK_ENDED) && !owner.thread().isAlive();
  }

  /** Why it is not getting on, where that is known. */
  private static @Nullable String stateOf(@Nullable Holder owner, List<Hold> ofItsWork) {
    String state = owner == null ? null : whyAway(owner);
    for (Hold hold : ofItsWork) {
      HoldFindings notes = HoldFindings.ifAny(hold);
      Site blocker = notes == null ? null : notes.queuedBehind;
      HoldFindings.Waiting waits = notes == null ? null : notes.waiting();
      if (blocker != null) {
        return "probably queued for a lock of " + blocker;
      }
      state = state == null && waits != null ? waits.state() : state;
    }
    boolean blocked = owner != null && owner.thread().getState() == Thread.State.BLOCKED;
    return state == null && blocked ? "waiting for a lock" : state;
  }

  private static @Nullable TimedCall callOf(Hold hold) {
    HoldFindings notes = HoldFindings.ifAny(hold);
    if (notes == null) {
      return null;
    }
    TimedCall own = notes.holdIo.callInProgress;
    if (own != null) {
      return own;
    }
    // Work that was handed off keeps the connection only once it is waited for, which makes it a
    // finding.
    return notes.handedOffIo().stream()
        .map(holdIo -> holdIo.callInProgress)
        .filter(call -> call != null && call.site() != null)
        .findFirst()
        .orElse(null);
  }

  /** The same from a stack alone. */
  public LogRecord<LiveHolderFields> of(CallStack stack) {
    String doing = APPLICATION;
    if (stack.hasAboveApplication(neverReported::isInDriver)) {
      doing = DATABASE;
    } else if (stack.hasAboveApplication(frame -> frame.has(Role.WAITS_FOR_IO))) {
      doing = IO;
    }
    return LogRecord.<LiveHolderFields>item()
        .with(LiveHolderFields.DOING, doing)
        .with(LiveHolderFields.AT, stack.site().toString());
  }
}
