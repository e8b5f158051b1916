package dev.txhound.watch.verdict;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.support.KeyedTable;
import dev.txhound.support.config.CurrentOptions;
import dev.txhound.support.config.Level;
import dev.txhound.support.config.Operation;
import dev.txhound.support.config.Options;
import dev.txhound.support.config.Rule;
import dev.txhound.support.sample.Walks;
import dev.txhound.watch.finding.Cause;
import dev.txhound.watch.targets.Endpoint;
import dev.txhound.watch.targets.FileTarget;
import dev.txhound.watch.targets.Target;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Lease;
import java.io.File;

/** Finds the verdict on a step of I/O: by a walk, or past the budget from earlier walks. */
final class IoVerdicts {
  private final CurrentOptions options;
  private final Stacks stacks;
  private final NeverReported neverReported;

  private final Walks<Verdict> walks;

  IoVerdicts(CurrentOptions options, Stacks stacks, NeverReported neverReported) {
    this.options = options;
    this.stacks = stacks;
    this.neverReported = neverReported;

    this.walks = stacks.walks();
  }

  Verdict of(HoldIo holdIo, Operation operation, Target target) {
    if (!holdIo.givenStreams().isEmpty()) {
      return walk(holdIo, operation, target);
    }
    Options now = options.get();
    long key = keyOf(holdIo, operation, target, now);
    Verdict guessed = walks.guess(key);
    if (guessed != null
        && (guessed.isAllowedTarget
            || (guessed.cause != null && Judge.mayGuess(holdIo.hold(), now)))
        && (isSameFinding(guessed, target) || holdsFor(guessed, operation, target))) {

      return guessed;
    }
    return find(key, holdIo, operation, target);
  }

  boolean arePastBudget() {
    return walks.isPastBudget();
  }

  private Verdict find(long key, HoldIo holdIo, Operation operation, Target target) {
    Verdict found =
        walks.find(
            key,
            earlier -> holdsFor(earlier, operation, target),
            () -> walk(holdIo, operation, target));
    if (found.cause != null) {
      holdIo.hold().settleSite();
    }
    return found;
  }

  /** A new target or new SQL makes a new key, and so gets a walk. */
  private static long keyOf(HoldIo holdIo, Operation operation, Target target, Options options) {
    long step = ((long) holdIo.nextStep() << 32) + operation.hashCode();
    long key = KeyedTable.mix(holdIo.hold().kind() + options.hashCode(), step);
    key = KeyedTable.mix(key, target.verdictKey(operation));
    return holdIo.handedOff == null ? key : KeyedTable.mix(key, holdIo.handedOff.originKey());
  }

  /** Whether its file has gone since is left to the next walk. */
  private static boolean isSameFinding(Verdict verdict, Target target) {
    return verdict.cause != null && target.sequenceKey().equals(verdict.targetKey);
  }

  /** The files of one folder share a key as they are opened, and files come and go. */
  private boolean holdsFor(Verdict verdict, Operation operation, Target target) {
    String path = target.sequenceKey();
    if (!(target instanceof FileTarget) || !operation.namesFile()) {
      return path.equals(verdict.targetKey);
    }
    return (!operation.onlyReadsFile() || verdict.wasFile == new File(path).isFile())
        && (path.equals(verdict.targetKey)
            || (verdict.cause != null
                && !target.isAllowedBy(options.get().allowed())
                && !stacks.origins().loaderFiles.has(path)));
  }

  private Verdict walk(HoldIo holdIo, Operation operation, Target target) {
    NeverReported.Search search = neverReported.search(operation, target, holdIo.givenStreams());
    CallStack stack = search.walk(holdIo);
    return (stack == null
            ? Verdict.excused(search.cost())
            : on(holdIo, operation, target, stack, search.isInGivenStream()))
        .about(operation, target);
  }

  Verdict on(
      HoldIo holdIo, Operation operation, Target target, CallStack stack, boolean inGivenStream) {
    Hold hold = holdIo.hold();
    Rule rule = hold instanceof Lease ? Rule.IO_HOLDING_CONNECTION : operation.rule;
    boolean isAllowed = target.isAllowedBy(options.get().allowed());
    if (isAllowed || Judge.isWaived(options.get(), rule, stack)) {
      boolean byTarget = isAllowed || options.get().level(rule) == Level.IGNORED;
      return Verdict.allowed(stack, byTarget);
    }
    hold.settleSite();
    Cause cause =
        holdIo
            .notes
            .causeAt(rule, target.callerIn(stack, hold.site()))
            .call(operation, target)
            .hint(Judge.hint(hold, stack));
    boolean isBlocked =
        !holdIo.isHandedOff()
            && canBeBlocked(operation, target, stack)
            && Judge.mayBlock(options.get(), cause, stack)
            && !inGivenStream;
    return Verdict.against(stack, cause, isBlocked);
  }

  private static boolean canBeBlocked(Operation operation, Target target, CallStack stack) {
    // A client's lookup is let through, since only its connect shows whether the port is allowed.
    boolean leadsToConnect =
        operation == Operation.LOOK_UP
            && ((Endpoint) target).port == Endpoint.NO_PORT
            && !stack.aboveApplication().stream()
                .allMatch(frame -> frame.className().startsWith("java.net.Inet"));
    // A move has already deleted the file that it replaces.
    return !operation.awaitsAnswer() && !leadsToConnect && operation != Operation.MOVE;
  }
}
