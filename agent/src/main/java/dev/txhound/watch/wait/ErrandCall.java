package dev.txhound.watch.wait;

import dev.txhound.support.Site;
import dev.txhound.watch.finding.Cause;
import dev.txhound.watch.verdict.HoldFindings;
import dev.txhound.watch.verdict.IoCost;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** I/O that handed-off work has done, and that is a finding once the hold waits for it. */
final class ErrandCall extends Call {
  final IoCost cost;

  /** Whether the hold has started a thread for it, and not given it to one that waits for work. */
  final boolean isOnOwnThread;

  private final Site handedOffAt;

  /** Null once it was awaited, or its hold has ended. */
  private final AtomicReference<@Nullable Cause> unawaited;

  private final AtomicLong claimedNanos = new AtomicLong();

  ErrandCall(Asker of, Cause cause, Site handedOffAt, IoCost cost, boolean isOnOwnThread) {
    super(of);
    this.isOnOwnThread = isOnOwnThread;
    this.unawaited = new AtomicReference<>(cause);
    this.handedOffAt = handedOffAt;
    this.cost = cost;
  }

  /** Whether a further call of its cause can share its fate. */
  boolean isOpen() {
    return unawaited.get() != null && !cost.isWithdrawn();
  }

  void await(HoldFindings findings, Supplier<Site> awaitedAt) {
    Cause cause = unawaited.get() == null ? null : unawaited.getAndSet(null);
    if (cause != null && !cost.isWithdrawn()) {
      if (findings.wouldDescribe(cause)) {
        cause.handOff(handedOffAt, awaitedAt.get());
      }
      cost.assignTo(findings.count(cause));
    }
  }

  /** The calls have booked their own time, and it gets the rest of a wait for them. */
  void takesUp(long waitedNanos, Note awaited) {
    long rest = waitedNanos;
    for (Call call : awaited.calls) {
      rest -= call instanceof ErrandCall && call.of == of ? ((ErrandCall) call).claim() : 0;
    }
    if (rest > 0) {
      cost.add(rest);
      claim();
    }
  }

  /** Its time that no earlier wait has had. */
  private long claim() {
    long total = cost.totalNanos();
    return total - claimedNanos.getAndSet(total);
  }

  void holdEnded() {
    unawaited.set(null);
  }
}
