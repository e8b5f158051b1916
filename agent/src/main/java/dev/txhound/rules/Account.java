package dev.txhound.rules;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Where the time of an operation is booked. */
final class Account {
  enum Kind {
    /** Class loading, logging and the like. */
    UNTIMED,
    DATABASE,
    ALLOWED,
    /** Of a cause, which may not have its finding yet: a lookup, or work that nobody awaits yet. */
    CHARGED
  }

  static final Account UNTIMED = new Account(Kind.UNTIMED);
  static final Account DATABASE = new Account(Kind.DATABASE);
  static final Account ALLOWED = new Account(Kind.ALLOWED);

  final Kind kind;
  private final AtomicLong unassignedNanos = new AtomicLong();
  private final AtomicLong totalNanos = new AtomicLong();
  private volatile @Nullable Finding finding;

  /** Set when the cause turned out to be part of another. */
  volatile boolean withdrawn;

  private Account(Kind kind) {
    this.kind = kind;
  }

  static Account charged() {
    return new Account(Kind.CHARGED);
  }

  @Nullable Finding finding() {
    return finding;
  }

  void assignTo(Finding owner) {
    finding = owner;
    add(0);
  }

  void add(long nanos) {
    if (kind != Kind.CHARGED) {
      return;
    }
    totalNanos.addAndGet(nanos);
    unassignedNanos.addAndGet(nanos);
    Finding owner = finding;
    if (owner != null) {
      owner.ioNanos.add(unassignedNanos.getAndSet(0));
    }
  }

  long totalNanos() {
    return totalNanos.get();
  }
}
