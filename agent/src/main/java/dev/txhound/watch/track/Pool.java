package dev.txhound.watch.track;

import static java.util.Objects.requireNonNull;

import dev.txhound.log.LogRecord;
import dev.txhound.log.field.BorrowFields;
import dev.txhound.log.field.PoolFields;
import dev.txhound.support.Peak;
import dev.txhound.support.Site;
import dev.txhound.support.Sum;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One connection pool's borrows and returns. */
public final class Pool {
  private static final int MAX_SITES = 200;

  /** A pool may name itself only as it starts, which is inside its first borrow. */
  private static final long NAMING_NANOS = TimeUnit.SECONDS.toNanos(5);

  public final PoolUse use;
  public final Sum borrows = new Sum();
  public final Sum timeouts = new Sum();
  public final Sum borrowNanos = new Sum();

  final PoolFacts facts;
  final NeglectedLeases neglected = new NeglectedLeases();
  private final Pools pools;
  private final long foundNanos = System.nanoTime();
  private final Sum asked = new Sum();
  private final Peak maxBorrowNanos = new Peak();
  private final Map<Site, BorrowTotals> sites = new ConcurrentHashMap<>();
  private final AtomicReference<@Nullable String> name = new AtomicReference<>();
  private volatile @Nullable String database;
  private volatile boolean wasLookedAt;

  private long drainedNanos = foundNanos;
  private long drainedBusyNanos;

  Pool(Pools pools, PoolFacts facts, boolean mayBeOlderThanAgent) {
    this.pools = pools;
    this.facts = facts;
    this.use = new PoolUse(mayBeOlderThanAgent);
  }

  /** A thread asks for a connection. Returns the time. */
  public long asked() {
    asked.add(1);
    return System.nanoTime();
  }

  /** It got a connection, on this lease if that is known, or it gave up. */
  public void answered(long askedNanos, boolean gotOne, @Nullable Lease lease) {
    long tookNanos =
        Math.max(0, (lease == null ? System.nanoTime() : lease.beganNanos) - askedNanos);
    borrowNanos.add(tookNanos);
    maxBorrowNanos.reach(tookNanos);
    (gotOne ? borrows : timeouts).add(1);
  }

  void returned(Lease lease, long nowNanos) {
    BorrowTotals totals = lease.place().latestBorrows;
    if (totals == null || totals.pool != this) {
      totals = totalsOf(lease);
      lease.place().latestBorrows = totals;
    }
    totals.add(lease, nowNanos);
  }

  private BorrowTotals totalsOf(Lease lease) {
    BorrowTotals totals = sites.get(lease.site());
    if (totals == null) {
      Site site = sites.size() < MAX_SITES ? lease.site() : Site.OTHERS;
      BorrowTotals made = new BorrowTotals(this, site);
      totals = Objects.requireNonNullElse(sites.putIfAbsent(site, made), made);
    }
    return totals;
  }

  /** Unique among this JVM's pools. */
  public String name() {
    if (name.get() == null) {
      pools.name(this, name);
    }
    return requireNonNull(name.get());
  }

  public boolean isOfUnknownKind() {
    return facts.kind().equals(PoolFacts.UNKNOWN_KIND);
  }

  /** Whether it is far enough along to be named and looked at. */
  boolean hasStarted() {
    return name.get() != null
        || facts.name() != null
        || borrows.total() + timeouts.total() > 0
        || use.unseen() > 0
        || System.nanoTime() - foundNanos > NAMING_NANOS;
  }

  /** Connection time of all leases that have ended. */
  long returnedNanos() {
    long nanos = 0;
    for (BorrowTotals totals : sites.values()) {
      nanos += totals.heldNanos.total();
    }
    return nanos;
  }

  void look(int leases, long busyNanos, long nowNanos) {
    if (database == null) {
      database = facts.database();
    }
    // Read first, so that a borrow that comes and goes in between is not taken for a waiter.
    long began = asked.total();
    int borrowers = (int) Math.max(0, began - borrows.total() - timeouts.total());
    use.look(facts, leases, borrowers, busyNanos, nowNanos);
    wasLookedAt = true;
  }

  /** A record from before the first look has no size, and would read as that of another pool. */
  boolean awaitsFirstLook() {
    return !wasLookedAt && System.nanoTime() - foundNanos < NAMING_NANOS;
  }

  /** Hands over what happened since the last call, unless that is nothing. */
  void drainTo(Consumer<LogRecord<?>> sink) {
    long now = System.nanoTime();
    long spanMillis = TimeUnit.NANOSECONDS.toMillis(now - drainedNanos);
    long busyNanos = use.busyNanos() - drainedBusyNanos;
    drainedNanos = now;
    drainedBusyNanos += busyNanos;
    List<LogRecord<BorrowFields>> returned = new ArrayList<>();
    for (BorrowTotals totals : sites.values()) {
      totals.drainTo(returned);
    }
    long maxWaiting = use.maxWaiting.drain();
    if (busyNanos == 0
        && maxWaiting == 0
        && returned.isEmpty()
        && !borrows.hasChanged()
        && !timeouts.hasChanged()) {
      return;
    }
    sink.accept(
        new LogRecord<>(PoolFields.TYPE)
            .with(PoolFields.POOL, name())
            .with(PoolFields.SIZE, use.size())
            .with(PoolFields.DATABASE, database)
            .with(PoolFields.SPAN_MILLIS, Math.max(1, spanMillis))
            .with(PoolFields.BUSY_NANOS, busyNanos)
            // A short lease can fall between two looks.
            .with(PoolFields.MAX_IN_USE, Math.max(use.maxInUse.drain(), returned.isEmpty() ? 0 : 1))
            .with(PoolFields.MAX_WAITING, maxWaiting)
            .with(PoolFields.DRY_MILLIS, TimeUnit.NANOSECONDS.toMillis(use.dryNanos.drain()))
            .with(PoolFields.BORROWS, borrows.drain())
            .with(PoolFields.TIMEOUTS, timeouts.drain())
            .with(PoolFields.BORROW_NANOS, borrowNanos.drain())
            .with(PoolFields.MAX_BORROW_NANOS, maxBorrowNanos.drain())
            .with(PoolFields.SITES, returned)
            .with(PoolFields.NOT_GIVEN_BACK, neglected.count()));
  }
}
