package dev.txhound.watch.verdict;

import dev.txhound.analysis.stack.Snapshot;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.support.Site;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A wait under a hold, from its beginning to its verdict. */
public final class OpenWait {
  final HoldWaits waits;
  final WaitKind kind;

  /** What it is for, where a wake-up need not be its end, and the same may be given back later. */
  final @Nullable Object shared;

  /** Null where the stack of its thread shows that. */
  final @Nullable Supplier<Snapshot> place;

  final long startNanos;
  private final long spentBeforeNanos;

  /** Whether I/O that is booked elsewhere is known to be behind it. */
  public volatile BooleanSupplier isForIo = () -> false;

  /** Takes no lock, so that it cannot use up the permit of a thread that is about to park. */
  public OpenWait(
      HoldIo io,
      WaitKind kind,
      @Nullable Object shared,
      @Nullable Supplier<Snapshot> place,
      long startNanos) {
    this.waits = io.waits();
    this.kind = kind;
    this.shared = shared;
    this.place = place;
    this.startNanos = startNanos;
    this.spentBeforeNanos = io.hold().spentNanos();
    waits.open = this;
  }

  public HoldIo io() {
    return waits.io;
  }

  public long startNanos() {
    return startNanos;
  }

  /** Without the time that was booked as I/O or as the database's meanwhile. */
  public long unbookedNanos(long nowNanos) {
    long spent = waits.io.isHandedOff() ? 0 : waits.io.hold().spentNanos() - spentBeforeNanos;
    return Math.max(0, nowNanos - startNanos - Math.max(0, spent));
  }

  /** Called by the work that waited. */
  public Site site(Stacks stacks) {
    return place != null ? place.get().site() : stacks.opener().site;
  }
}
