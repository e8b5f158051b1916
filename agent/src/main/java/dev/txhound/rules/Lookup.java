package dev.txhound.rules;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A DNS lookup whose finding is held back, because the connect that follows it names the port. */
final class Lookup {
  /** Leaves time to get it on disk within a second. */
  static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  final Cause cause;
  final String host;
  final Account account = Account.io();
  final long startNanos = System.nanoTime();
  private final AtomicBoolean settled = new AtomicBoolean();

  /** The finding that it was counted under when its patience ran out. */
  volatile @Nullable Finding countedAs;

  Lookup(Cause cause, String host) {
    this.cause = cause;
    this.host = host;
  }

  /** True for the first caller only. */
  boolean settle() {
    return settled.compareAndSet(false, true);
  }
}
