package dev.txhound.watch.verdict;

import dev.txhound.analysis.stack.Snapshot;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.support.Site;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A wait under a hold, from its beginning to its verdict. */
public final class OpenWait {
  final WaitTimes waits;
  final WaitKind kind;

  /** Null where the stack of its thread shows that. */
  final @Nullable Supplier<Snapshot> place;

  final long startNanos;
  private final long spentBeforeNanos;

  /** Whether I/O that is booked elsewhere is known to be behind it. */
  volatile boolean isForIo;

  /** Takes no lock, so that it cannot use up the permit of a thread that is about to park. */
  public OpenWait(HoldIo io, WaitKind kind, @Nullable Supplier<Snapshot> place, long startNanos) {

    this.waits = io.waits();
    this.kind = kind;

    this.place = place;
    this.startNanos = startNanos;
    this.spentBeforeNanos = io.hold().spentNanos();
    waits.open = this;
  }

  public void isForIo() {
    isForIo = true;
  }

  /** Without the time that was booked as I/O or as the database's meanwhile. */
  long unbookedNanos(long nowNanos) {
    long spent = waits.io.isHandedOff() ? 0 : waits.io.hold().spentNanos() - spentBeforeNanos;
    return Math.max(0, nowNanos - startNanos - Math.max(0, spent));
  }

  /** Called by the work that waited. */
  public Site site(Stacks stacks) {
    return place != null ? place.get().site() : stacks.opener().site;
  }
}
