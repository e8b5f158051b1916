package dev.txhound.watch.verdict;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.Frame;
import dev.txhound.support.config.Operation;
import dev.txhound.watch.finding.Cause;
import dev.txhound.watch.targets.Target;
import java.io.File;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a stack says of one step. It holds for the same step under any like hold. */
final class Verdict {
  /** The methods by which an application begins and ends its session with a server. */
  private static final Set<String> COURTESIES =
      Set.of("connect", "login", "authenticate", "logout", "quit", "disconnect", "close");

  /** Where its time goes if it is no finding. */
  final IoCost excuse;

  /** Null if it is excused. */
  final @Nullable CallStack stack;

  /** Null unless it breaks a rule. */
  final @Nullable Cause cause;

  /** Whether it is allowed whoever makes the step. Only such an excuse may be guessed. */
  final boolean isAllowedTarget;

  final boolean isBlocked;
  final boolean isCourtesy;
  final String targetKey;

  /** For a file that is opened to be read: whether it was there. */
  final boolean wasFile;

  private Verdict(
      IoCost excuse,
      @Nullable CallStack stack,
      @Nullable Cause cause,
      boolean isAllowedTarget,
      boolean isBlocked,
      String targetKey,
      boolean wasFile) {
    this.excuse = excuse;
    this.stack = stack;
    this.cause = cause;
    this.isAllowedTarget = isAllowedTarget;
    this.isBlocked = isBlocked;
    this.targetKey = targetKey;
    this.wasFile = wasFile;
    List<Frame> client = cause == null || stack == null ? List.of() : stack.aboveApplication();
    this.isCourtesy =
        !client.isEmpty() && COURTESIES.contains(client.get(client.size() - 1).method());
  }

  /** For what is never reported. */
  static Verdict excused(IoCost cost) {
    return new Verdict(cost, null, null, false, false, "", false);
  }

  static Verdict allowed(CallStack stack, boolean byTarget) {
    return new Verdict(IoCost.ALLOWED, stack, null, byTarget, false, "", false);
  }

  static Verdict against(CallStack stack, Cause cause, boolean isBlocked) {
    return new Verdict(IoCost.UNTIMED, stack, cause, false, isBlocked, "", false);
  }

  Verdict about(Operation operation, Target target) {
    String key = target.sequenceKey();
    boolean isFile = operation.namesFile() && operation.onlyReadsFile() && new File(key).isFile();
    return new Verdict(excuse, stack, cause, isAllowedTarget, isBlocked, key, isFile);
  }

  private List<Object> essence() {
    return List.of(cause == null ? excuse : cause.key(), isAllowedTarget, isBlocked, isCourtesy);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Verdict && essence().equals(((Verdict) other).essence()));
  }

  @Override
  public int hashCode() {
    return essence().hashCode();
  }
}
