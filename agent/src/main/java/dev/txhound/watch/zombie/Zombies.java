package dev.txhound.watch.zombie;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.support.config.CurrentOptions;
import dev.txhound.support.config.Level;
import dev.txhound.support.config.Operation;
import dev.txhound.support.config.Rule;
import dev.txhound.support.sql.Sql;
import dev.txhound.watch.caller.Request;
import dev.txhound.watch.caller.RequestPart;
import dev.txhound.watch.finding.Cause;
import dev.txhound.watch.finding.Finding;
import dev.txhound.watch.finding.Findings;
import dev.txhound.watch.gate.Gate;
import dev.txhound.watch.targets.Target;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.verdict.HoldFindings;
import dev.txhound.watch.verdict.Judge;
import dev.txhound.watch.verdict.NeverReported;
import dev.txhound.watch.zombie.Cancellations.Reason;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the statements and calls that nobody waits for any more, and stops those that may be. */
public final class Zombies {
  /** Shorter work is over before a cancel would reach it. */
  private static final long MIN_AGE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  /** What a request runs after being stopped is its clean-up, and gets this long to finish. */
  private static final long CLEAN_UP_NANOS = TimeUnit.SECONDS.toNanos(5);

  private static final long STOP_PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final CurrentOptions options;
  private final Stacks stacks;
  private final Findings findings;
  private final HoldFindings.Source ofHolds;
  private final Gate gate;
  private final NeverReported neverReported;
  private final CancelThreads cancelThreads;
  private final List<Supplier<Stream<? extends RunningOperation>>> sources = new ArrayList<>();

  public Zombies(
      CurrentOptions options,
      Stacks stacks,
      Findings findings,
      HoldFindings.Source ofHolds,
      Gate gate,
      NeverReported neverReported,
      CancelThreads cancelThreads) {
    this.options = options;
    this.stacks = stacks;
    this.findings = findings;
    this.ofHolds = ofHolds;
    this.gate = gate;
    this.neverReported = neverReported;
    this.cancelThreads = cancelThreads;
  }

  /** Called before the watch starts. */
  public void watch(Supplier<Stream<? extends RunningOperation>> source) {
    sources.add(source);
  }

  public boolean mayStopStatements() {
    return options.get().cancelsZombies() || options.get().deadline() != null;
  }

  /** One round of the watch. A fault in one piece of work leaves the others watched. */
  public void inspectAll(Consumer<Throwable> faults) {
    for (Supplier<Stream<? extends RunningOperation>> source : sources) {
      source
          .get()
          .forEach(
              operation -> {
                try {
                  inspect(operation, System.nanoTime());
                } catch (IOException | ReflectiveOperationException | RuntimeException fault) {
                  faults.accept(fault);
                }
              });
    }
  }

  private void inspect(RunningOperation operation, long now)
      throws IOException, ReflectiveOperationException {
    Zombie zombie = operation.zombie;
    if (now - operation.startNanos < MIN_AGE_NANOS
        || (zombie != null && zombie.excused)
        || !operation.isRunning()) {
      return;
    }
    Reason sure = zombie != null && zombie.surelyLeft ? zombie.callerLeft : callerLeft(operation);
    Reason left =
        sure == null && operation.demand() == RunningOperation.Demand.DOUBTFUL
            ? Reason.INTERRUPT
            : sure;
    Reason toStop = reasonToStop(operation, sure, now);
    if (left == null && toStop == null) {
      return;
    }
    zombie = zombie != null ? zombie : examine(operation);
    // Otherwise the stack may be that of whatever its thread did next.
    if (!operation.isRunning()) {
      return;
    }
    operation.zombie = zombie;
    zombie.callerLeft = left;
    zombie.surelyLeft = sure != null;
    if (toStop == Reason.CALL_TIMEOUT && !operation.isHttp(zombie.stack)) {
      toStop = null;
    }
    if (zombie.excused) {
      return;
    }
    // A statement that a deadline stops is in the report as a cancellation, and a call would not
    // be.
    Reason toReport =
        left != null || (operation.rule() == Rule.ZOMBIE_QUERY && !zombie.unstoppable)
            ? left
            : toStop;
    if (toReport != null && !zombie.isReported()) {
      report(operation, zombie, explain(toReport, operation), now);
    }
    zombie.bookUntil(now);
    if (toStop != null) {
      zombie.stop(operation, toStop, now, cancelThreads);
    }
  }

  private static @Nullable Reason callerLeft(RunningOperation operation)
      throws ReflectiveOperationException {
    RequestPart requestPart = operation.requestPart;
    // A reactive framework interrupts the work of a request whose client has left.
    boolean givenUp =
        operation.isInterrupted() || operation.demand() == RunningOperation.Demand.GIVEN_UP;
    if (requestPart != null
        && requestPart.request.isAbandoned()
        && (givenUp || operation.isAwaited())) {
      return Reason.CLIENT_GONE;
    }
    return givenUp ? Reason.INTERRUPT : null;
  }

  private @Nullable Reason reasonToStop(RunningOperation operation, @Nullable Reason left, long now)
      throws ReflectiveOperationException {
    Duration deadline = options.get().deadline();
    Duration callTimeout = options.get().callTimeout();
    Request request = operation.requestPart == null ? null : operation.requestPart.request;
    if (left != null && options.get().cancelsZombies() && mayStop(operation, now)) {
      return left;
    }
    if (deadline != null
        && request != null
        && now - request.beganNanos > deadline.toNanos()
        && mayStop(operation, now)
        && request.isUnanswered()
        && operation.isAwaited()) {
      return Reason.DEADLINE;
    }
    return callTimeout != null && operation.silentNanos(now) > callTimeout.toNanos()
        ? Reason.CALL_TIMEOUT
        : null;
  }

  private boolean mayStop(RunningOperation operation, long now) {
    if (operation.requestPart == null) {
      return true;
    }
    Request request = operation.requestPart.request;
    Long stopped = request.stoppedNanos;
    boolean cleansUp =
        stopped != null
            && operation.startNanos - stopped > 0
            && now - operation.startNanos < CLEAN_UP_NANOS;
    return !cleansUp && request.isAmong(options.get().routes()::cover);
  }

  private Zombie examine(RunningOperation operation)
      throws IOException, ReflectiveOperationException {
    Sql sql = operation.sql();
    // An embedded database may be running a function of the application's.
    CallStack stack =
        stacks
            .snapshot(operation.stack())
            .below(frame -> sql != null && neverReported.isInDriver(frame));
    Target target = operation.target();
    boolean notForStopping =
        sql != null
            ? sql.steersTransaction()
            : target == null
                || target.isInbound()
                || target.isAllowedBy(options.get().allowed())
                || neverReported.isDriversOwn(stack);
    return new Zombie(stack, notForStopping || Judge.isAllowed(options.get(), stack));
  }

  private static String explain(Reason reason, RunningOperation operation) {
    switch (reason) {
      case CLIENT_GONE:
        return "the HTTP client hung up";
      case INTERRUPT:
        return operation.isInterrupted() || operation.demand() == RunningOperation.Demand.WANTED
            ? "its thread was interrupted"
            : "its future was cancelled or timed out";
      case DEADLINE:
        return "its request passed the deadline";
      default:
        return "it heard nothing within call-timeout";
    }
  }

  private void report(RunningOperation operation, Zombie zombie, String why, long now)
      throws IOException, ReflectiveOperationException {
    if (options.get().level(operation.rule()) == Level.IGNORED) {
      return;
    }
    Request request = operation.requestPart == null ? null : operation.requestPart.ongoingRequest();
    Hold hold = operation.hold();
    if (hold != null) {
      hold.confirmSite(zombie.stack);
    }
    Cause cause = new Cause(operation.rule(), hold, request, zombie.stack).hint(why);
    Sql sql = operation.sql();
    Target target = operation.target();
    if (sql != null) {
      cause.running(sql);
    } else if (target != null) {
      cause.call(Operation.RECEIVE, target);
    }
    Finding finding = findings.of(cause);
    if (request == null || request.countOnce(finding)) {
      finding.count.add(1);
      gate.charge(finding, cause);
    }
    // A call's time is in its hold's figures already.
    zombie.reported(
        sql != null && cause.hold != null
            ? ofHolds.of(cause.hold).shareIn(finding)::bookOverrun
            : finding.overrunNanos::add,
        now);
  }

  /**
   * Called by the thread that ran the operation. Waits until no stop can reach what that does next.
   *
   * @return false if one is still on its way
   */
  public boolean finished(RunningOperation operation) {
    Zombie zombie = operation.zombie;
    if (zombie == null) {
      return true;
    }
    zombie.bookUntil(System.nanoTime());
    return zombie.awaitStop(STOP_PATIENCE_NANOS);
  }

  /**
   * The driver has dropped the socket under a statement, which the server may not notice.
   *
   * @param cancel reaches the server without that socket
   */
  public void dropped(RunningOperation statement, String why, CancelThreads.Stop cancel)
      throws IOException, ReflectiveOperationException {
    long now = System.nanoTime();
    Zombie zombie = Objects.requireNonNullElse(statement.zombie, examine(statement));
    if (zombie.excused) {
      return;
    }
    if (!zombie.isReported()) {
      report(statement, zombie, why, now);
    }
    if (options.get().cancelsZombies() && mayStop(statement, now)) {
      cancelThreads.startOrSay(cancel);
    }
  }
}
