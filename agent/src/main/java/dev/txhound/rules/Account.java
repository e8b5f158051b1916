package dev.txhound.rules;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Where the time of an operation is booked. */
final class Account {
  enum Kind {
    /** Class loading, logging and the like. */
    UNTIMED,
    DATABASE,
    IO
  }

  static final Account UNTIMED = new Account(Kind.UNTIMED);
  static final Account DATABASE = new Account(Kind.DATABASE);

  final Kind kind;
  private final AtomicLong unassignedNanos = new AtomicLong();

  /** Null for allowed I/O, and for a lookup whose connect has not come yet. */
  private volatile @Nullable Finding finding;

  private Account(Kind kind) {
    this.kind = kind;
  }

  static Account io() {
    return new Account(Kind.IO);
  }

  @Nullable Finding finding() {
    return finding;
  }

  Account assignTo(Finding owner) {
    finding = owner;
    add(0);
    return this;
  }

  void add(long nanos) {
    unassignedNanos.addAndGet(nanos);
    Finding owner = finding;
    if (owner != null) {
      owner.ioNanos.addAndGet(unassignedNanos.getAndSet(0));
    }
  }
}
