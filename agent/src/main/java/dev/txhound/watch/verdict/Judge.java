package dev.txhound.watch.verdict;

import static java.util.Objects.requireNonNull;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.support.config.AllowList;
import dev.txhound.support.config.CurrentOptions;
import dev.txhound.support.config.Level;
import dev.txhound.support.config.Mode;
import dev.txhound.support.config.Operation;
import dev.txhound.support.config.Options;
import dev.txhound.support.config.Rule;
import dev.txhound.watch.finding.Cause;
import dev.txhound.watch.targets.Endpoint;
import dev.txhound.watch.targets.Target;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.track.Lease;
import dev.txhound.watch.track.Transaction;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives the verdict on I/O that some work is about to do under a hold. */
public final class Judge {
  private static final Set<String> FLUSHES = Set.of("doFlush", "flush", "flushBuffer", "implFlush");

  public final NeverReported neverReported;
  private final HoldFindings.Source findings;
  private final IoVerdicts verdicts;

  public Judge(
      CurrentOptions options,
      Stacks stacks,
      NeverReported neverReported,
      HoldFindings.Source findings) {
    this.verdicts = new IoVerdicts(options, stacks, neverReported);
    this.findings = findings;
    this.neverReported = neverReported;
  }

  /** Where the I/O of the work that has this hold counts. */
  public HoldIo ioOf(Hold hold) {
    return findings.of(hold).holdIo;
  }

  /**
   * Records the operation if it breaks a rule.
   *
   * @return the call to time, or null if its time is of no interest
   * @throws BlockedCallException if it must not happen
   */
  public @Nullable TimedCall judge(HoldIo holdIo, Operation operation, Target target) {
    return judge(holdIo, operation, target, target.sequenceKey());
  }

  /** The same, for steps that belong together by something other than their target. */
  public @Nullable TimedCall judge(HoldIo holdIo, Operation operation, Target target, Object key) {
    if (holdIo.hold() instanceof Lease
        && (operation.rule == Rule.FILE_IN_TRANSACTION || target.isInbound())) {
      return null;
    }
    IoSequence sequence = operation.opens() ? null : holdIo.sequence(key);
    IoCost cost = sequence == null ? null : sequence.continuedBy(operation);
    if (cost == null) {
      cost = costOf(holdIo, operation, target, verdicts.of(holdIo, operation, target), sequence);
      if (sequence != null) {
        sequence.judged(cost);
      } else if (operation.beginsSequence()) {
        holdIo.start(key, operation, cost);
      }
    }
    return timed(holdIo, operation, target, cost);
  }

  /** The same for a stream's read or write, wherever that was opened. */
  public @Nullable TimedCall judge(HoldIo holdIo, Operation operation, OpenFile file) {
    if (holdIo.hold() instanceof Lease) {
      return null;
    }
    IoCost cost = holdIo.continuing(file, operation);
    return timed(
        holdIo, operation, file.target, cost != null ? cost : costOf(holdIo, operation, file));
  }

  private IoCost costOf(HoldIo holdIo, Operation operation, OpenFile file) {
    IoCost cost = holdIo.continuing(file.target.sequenceKey(), operation);
    if (cost != null) {
      return cost;
    }
    if (holdIo.givenStreams().isEmpty() && keeps(file, IoCost.DATABASE)) {
      return IoCost.DATABASE;
    }
    Verdict verdict = verdicts.of(holdIo, operation, file.target);
    file.judged(verdict);
    cost = costOf(holdIo, operation, file.target, verdict, null);
    if (operation == Operation.READ) {
      // The first read under a hold stands for the opening that came before it.
      holdIo.start(file, Operation.OPEN_TO_READ, cost);
    }
    return cost;
  }

  /** Whether this step on a stream that has long been a logger's can do without a verdict. */
  public boolean passes(OpenFile file) {
    return keeps(file, IoCost.UNTIMED);
  }

  private boolean keeps(OpenFile file, IoCost excuse) {
    return file.has(excuse) && verdicts.arePastBudget() && file.skipsLook();
  }

  private static @Nullable TimedCall timed(
      HoldIo holdIo, Operation operation, Target target, IoCost cost) {
    return cost.kind == IoCost.Kind.UNTIMED
        ? null
        : new TimedCall(holdIo, cost, operation.rule, target);
  }

  /**
   * The calling thread's, as it ends a wait. Null if that is a driver's, a tool's or a loader's.
   */
  public @Nullable CallStack stackOfWait(HoldIo holdIo) {
    return neverReported.search(Operation.RECEIVE, null, List.of()).walk(holdIo);
  }

  /** For a wait that the answer to an unseen call has ended. */
  public IoCost costOfAnswer(HoldIo holdIo, Target from, CallStack stack) {
    Verdict verdict = verdicts.on(holdIo, Operation.RECEIVE, from, stack, false);
    return verdict.cause == null ? verdict.excuse : holdIo.charge(verdict.cause);
  }

  /** An allowed call goes by way of this target, as a proxy, and its answer may be read later. */
  public void allowAnswersFrom(HoldIo holdIo, Target target) {
    holdIo.start(target.sequenceKey(), Operation.SEND, IoCost.ALLOWED);
  }

  private static IoCost costOf(
      HoldIo holdIo,
      Operation operation,
      Target target,
      Verdict verdict,
      @Nullable IoSequence sequence) {
    Cause cause = verdict.cause;
    IoCost cost = verdict.excuse;
    if (cause != null) {
      IoCost ofConnect = sequence == null ? null : sequence.costOf(cause, verdict.isCourtesy);
      boolean goesOn =
          ofConnect != null && (verdict.isCourtesy || !holdIo.isBeside(ofConnect, cause));
      // A conversation that was let begin has only that entry in a baseline.
      if (verdict.isBlocked && !goesOn) {
        absorbLookup(holdIo, target, cause, IoCost.UNTIMED);
        Cause blocked = cause.repeatedIn(holdIo.hold());
        holdIo.notes.countBlocked(blocked);
        throw new BlockedCallException(blocked, isFlushing(requireNonNull(verdict.stack)));
      }
      if (operation == Operation.LOOK_UP) {
        return holdIo.delayLookup(cause.repeatedIn(holdIo.hold()), ((Endpoint) target).host);
      }
      cost = goesOn ? requireNonNull(ofConnect) : holdIo.charge(cause);
    }
    if (operation != Operation.LOOK_UP) {
      absorbLookup(holdIo, target, cause, cost);
    }
    if (verdict.stack != null && operation.rule == Rule.NETWORK_IN_TRANSACTION) {
      holdIo.latestStep = Map.entry(verdict.stack, cost);
    }
    return cost;
  }

  private static void absorbLookup(
      HoldIo holdIo, Target target, @Nullable Cause cause, IoCost cost) {
    if (target instanceof Endpoint) {
      holdIo.absorbLookup((Endpoint) target, cause, cost);
    }
  }

  /** A verdict that blocks, fails or consults a baseline is never a guess. */
  static boolean mayGuess(Hold hold, Options options) {
    return !hold.awaitsSite()
        && options.mode() != Mode.BLOCK
        && !options.needsExactSites(hold instanceof Transaction);
  }

  public static boolean isWaived(Options options, Rule rule, CallStack stack) {
    return options.level(rule) == Level.IGNORED || isAllowed(options, stack);
  }

  /** By an option or by an annotation, for any method on the stack. */
  public static boolean isAllowed(Options options, CallStack stack) {
    AllowList allowed = options.allowed();
    return (allowed.hasMethods() && stack.hasMethod(allowed::coversMethod))
        || stack.callers().areAccepted();
  }

  static boolean mayBlock(Options options, Cause cause, CallStack stack) {
    return options.mode() == Mode.BLOCK
        && options.level(cause.rule) == Level.VIOLATION
        && !cause.isIn(options.baseline())
        // An exception there would leave the class unusable until the JVM restarts.
        && stack.frames().stream().noneMatch(frame -> frame.method().equals("<clinit>"));
  }

  private static boolean isFlushing(CallStack stack) {
    return stack.hasAboveApplication(frame -> FLUSHES.contains(frame.method()));
  }

  /** Why a connection is held where the code shows no reason for it. */
  static @Nullable String hint(Hold hold, CallStack stack) {
    if (!(hold instanceof Lease)) {
      return null;
    }
    Holder owner = hold.owner();
    String ofStack = stack.isWalked() ? stack.hint() : null;
    String ofWork = owner == null ? null : owner.leaseHint();
    return ofStack == null ? ofWork : ofWork == null ? ofStack : ofStack + ". Also, " + ofWork;
  }
}
