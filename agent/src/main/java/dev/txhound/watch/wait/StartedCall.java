package dev.txhound.watch.wait;

import dev.txhound.watch.targets.Endpoint;
import dev.txhound.watch.targets.Target;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.verdict.IoCost;
import dev.txhound.watch.verdict.TimedCall;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A call that a known client goes on with. It has had its verdict, and the waits for it are its
 * cost.
 */
final class StartedCall extends Call {
  final Target target;

  /** Null where only a wait is a finding, as for a process. */
  final @Nullable IoCost cost;

  /** Only the work that started it uses the rest. */
  private @Nullable Supplier<@Nullable TimedCall> timer;

  /** Null unless its latest call has a future whose end can be seen. */
  private @Nullable BooleanSupplier hasEnded;

  private int statementsBefore;
  private boolean wasAnswered;

  StartedCall(Asker of, Target target, @Nullable IoCost cost, Supplier<@Nullable TimedCall> timer) {
    super(of);
    this.target = target;
    this.cost = cost;
    this.timer = timer;
  }

  void startedIn(Hold hold, @Nullable BooleanSupplier end) {
    hasEnded = end;
    statementsBefore = hold.statementCount();
    wasAnswered = false;
  }

  /** Without a future, it is taken to go on until the next statement. */
  boolean goesOnIn(Hold hold) {
    return cost != null
        && (hasEnded != null
            ? !hasEnded.getAsBoolean()
            : statementsBefore == hold.statementCount());
  }

  /**
   * Whether a wait that began while it went on was for it, though nothing tied the two. Its answer
   * may have another host's name, as through a proxy.
   */
  boolean explains(boolean waitFailed, @Nullable Answer answer) {
    if (answer != null && isAnsweredBy(answer)) {
      return true;
    }
    return hasEnded != null
        ? waitFailed || hasEnded.getAsBoolean()
        : answer == null || !wasAnswered;
  }

  boolean isAnsweredBy(Answer answer) {
    boolean is = target instanceof Endpoint && ((Endpoint) target).mayBe(answer.from);
    wasAnswered |= is;
    return is;
  }

  @Nullable TimedCall timeAWait() {
    Supplier<@Nullable TimedCall> known = timer;
    return known == null ? null : known.get();
  }

  void forget() {
    isReplaced = true;
    timer = null;
    hasEnded = null;
  }
}
