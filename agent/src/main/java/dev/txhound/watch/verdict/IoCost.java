package dev.txhound.watch.verdict;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Where the time of an operation is booked. */
public final class IoCost {
  enum Kind {
    /** Class loading, logging and the like. */
    UNTIMED,
    DATABASE,
    ALLOWED,
    /** Of a cause, which may not have its finding yet: a lookup, or work that nobody awaits yet. */
    CHARGED
  }

  static final IoCost UNTIMED = new IoCost(Kind.UNTIMED);
  public static final IoCost DATABASE = new IoCost(Kind.DATABASE);
  public static final IoCost ALLOWED = new IoCost(Kind.ALLOWED);

  final Kind kind;
  private final AtomicLong unassignedNanos = new AtomicLong();
  private final AtomicLong totalNanos = new AtomicLong();
  private volatile @Nullable Share share;

  private volatile boolean isWithdrawn;

  private IoCost(Kind kind) {
    this.kind = kind;
  }

  public static IoCost charged() {
    return new IoCost(Kind.CHARGED);
  }

  @Nullable Share share() {
    return share;
  }

  public void assignTo(Share owner) {
    share = owner;
    if (unassignedNanos.get() != 0) {
      owner.book(owner.finding.ioNanos, unassignedNanos.getAndSet(0));
    }
  }

  /** Its cause has turned out to be part of another. Returns the share that it has got so far. */
  @Nullable Share withdraw() {
    isWithdrawn = true;
    return share;
  }

  public boolean isWithdrawn() {
    return isWithdrawn;
  }

  public void add(long nanos) {
    if (kind != Kind.CHARGED) {
      return;
    }
    totalNanos.addAndGet(nanos);
    Share owner = share;
    if (owner != null) {
      owner.book(owner.finding.ioNanos, nanos);
      return;
    }
    unassignedNanos.addAndGet(nanos);
    owner = share;
    if (owner != null) {
      assignTo(owner);
    }
  }

  public long totalNanos() {
    return totalNanos.get();
  }
}
