package dev.txhound.watch.verdict;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.support.config.Operation;
import dev.txhound.watch.finding.Cause;
import dev.txhound.watch.targets.Target;
import java.io.File;
import java.lang.StackWalker.StackFrame;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a stack says of one step of I/O. It holds for the same step under any like hold. */
final class IoVerdict {
  /** The methods by which an application begins and ends its session with a server. */
  private static final Set<String> COURTESIES =
      Set.of("connect", "login", "authenticate", "logout", "quit", "disconnect", "close");

  /** Where its time goes if it is no finding. */
  final IoCost excuse;

  /** Null if it is excused. */
  final @Nullable CallStack stack;

  /** Null unless it breaks a rule. */
  final @Nullable Cause cause;

  final Target target;

  /** Whether it is allowed whoever makes the step. Only such an excuse may be guessed. */
  final boolean isAllowedTarget;

  final boolean isBlocked;
  final boolean isCourtesy;

  /** For a file that is opened to be read: whether it was there. */
  final boolean wasFile;

  private IoVerdict(
      Operation operation,
      Target target,
      IoCost excuse,
      @Nullable CallStack stack,
      @Nullable Cause cause,
      boolean isAllowedTarget,
      boolean isBlocked) {
    this.target = target;
    this.excuse = excuse;
    this.stack = stack;
    this.cause = cause;
    this.isAllowedTarget = isAllowedTarget;
    this.isBlocked = isBlocked;
    this.isCourtesy = cause != null && stack != null && isCourtesy(stack.aboveApplication());
    this.wasFile =
        operation.namesFile()
            && operation.onlyReadsFile()
            && new File(target.sequenceKey()).isFile();
  }

  /** For I/O that is never reported. */
  static IoVerdict excused(Operation operation, Target target, IoCost cost) {
    return new IoVerdict(operation, target, cost, null, null, false, false);
  }

  static IoVerdict allowed(Operation operation, Target target, CallStack stack, boolean byTarget) {
    return new IoVerdict(operation, target, IoCost.ALLOWED, stack, null, byTarget, false);
  }

  static IoVerdict against(
      Operation operation, Target target, CallStack stack, Cause cause, boolean isBlocked) {
    return new IoVerdict(operation, target, IoCost.UNTIMED, stack, cause, false, isBlocked);
  }

  private static boolean isCourtesy(List<StackFrame> client) {
    return !client.isEmpty() && COURTESIES.contains(client.get(client.size() - 1).getMethodName());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (this == other || !(other instanceof IoVerdict)) {
      return this == other;
    }
    IoVerdict that = (IoVerdict) other;
    if (cause == null || that.cause == null) {
      return cause == that.cause
          && excuse == that.excuse
          && isAllowedTarget == that.isAllowedTarget;
    }
    return cause.key().equals(that.cause.key())
        && isBlocked == that.isBlocked
        && isCourtesy == that.isCourtesy;
  }

  @Override
  public int hashCode() {
    return cause == null ? excuse.hashCode() : cause.key().hashCode();
  }
}
