package dev.txhound.watch.live;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.txhound.log.LogRecord;
import dev.txhound.log.field.LiveHolderFields;
import dev.txhound.watch.caller.Request;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.track.Lease;
import dev.txhound.watch.track.Pool;
import dev.txhound.watch.track.Tracker;
import dev.txhound.watch.track.Transaction;
import dev.txhound.watch.verdict.Activities;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Who has the connections right now. */
public final class Holders {
  private static final int MAX_STACKS = 50;

  private final Tracker tracker;
  private final Activities activities;
  private final @Nullable EarlierHolders earlierHolders;

  /** There are suspects only if the agent was attached. */
  public Holders(Tracker tracker, Activities activities, @Nullable EarlierHolders earlierHolders) {
    this.tracker = tracker;
    this.activities = activities;
    this.earlierHolders = earlierHolders;
  }

  public void expireEarlierHolders(List<Hold> open) throws ReflectiveOperationException {
    if (earlierHolders != null) {
      earlierHolders.expire(open);
    }
  }

  /** One row for each connection that is out of this pool, oldest first. */
  List<LogRecord<LiveHolderFields>> of(Pool pool) throws ReflectiveOperationException {
    List<Hold> open = tracker.open();
    List<LogRecord<LiveHolderFields>> rows = new ArrayList<>();
    if (earlierHolders != null && pool.use.unseen() > 0) {
      earlierHolders.now(open).values().stream()
          .limit(pool.use.unseen())
          .forEach(inference -> rows.add(inference.row));
      while (rows.size() < pool.use.unseen()) {
        rows.add(unexplained());
      }
    }
    rows.addAll(describe(open, hold -> hold instanceof Lease && ((Lease) hold).pool == pool));
    return rows;
  }

  /** One row for each open transaction, and each borrowed connection without one, oldest first. */
  List<LogRecord<LiveHolderFields>> all() throws ReflectiveOperationException {
    List<Hold> open = tracker.open();
    Set<Hold> underTransactions =
        open.stream()
            .filter(hold -> hold instanceof Transaction)
            .map(Hold::lease)
            .filter(Objects::nonNull)
            .collect(toSet());
    List<LogRecord<LiveHolderFields>> rows =
        earlierHolders == null ? new ArrayList<>() : inferred(earlierHolders, open);
    rows.addAll(describe(open, hold -> !underTransactions.contains(hold) && !isPoolsOwn(hold)));
    return rows;
  }

  private static boolean isPoolsOwn(Hold hold) {
    Lease lease = hold.lease();
    return hold.isExempt() && lease != null && lease.pool == null;
  }

  private List<LogRecord<LiveHolderFields>> inferred(EarlierHolders known, List<Hold> open)
      throws ReflectiveOperationException {
    List<Pool> pools = tracker.pools.started();
    List<Pool> shortOf = pools.stream().filter(pool -> pool.use.unseen() > 0).collect(toList());
    int unseen = shortOf.stream().mapToInt(pool -> pool.use.unseen()).sum();
    Set<Thread> listed =
        open.stream()
            .map(Hold::owner)
            .filter(Objects::nonNull)
            .map(Holder::thread)
            .collect(toSet());
    List<LogRecord<LiveHolderFields>> rows = new ArrayList<>();
    for (Map.Entry<Thread, InferredHolder> holder : known.now(open).entrySet()) {
      InferredHolder.Evidence evidence = holder.getValue().evidence;
      // A pool's count decides about weak evidence. Some pools are found only with their next
      // borrow.
      boolean believed =
          unseen-- > 0
              || evidence == InferredHolder.Evidence.CODE
              || (evidence == InferredHolder.Evidence.FRAMEWORK && pools.isEmpty());
      if (believed && !listed.contains(holder.getKey())) {
        rows.add(holder.getValue().row);
      }
    }
    for (; unseen > 0; unseen--) {
      rows.add(unexplained());
    }
    for (LogRecord<LiveHolderFields> row : rows) {
      row.with(LiveHolderFields.HOLDING, "connection")
          .with(LiveHolderFields.AGE_MILLIS, TimeUnit.NANOSECONDS.toMillis(known.ageNanos()))
          .with(LiveHolderFields.POOL, shortOf.size() == 1 ? shortOf.get(0).name() : null);
    }
    return rows;
  }

  /** No thread shows a sign of it, so it has probably leaked. */
  private static LogRecord<LiveHolderFields> unexplained() {
    return LogRecord.<LiveHolderFields>item()
        .with(LiveHolderFields.DOING, Activities.APPLICATION)
        .with(LiveHolderFields.INFERRED, true);
  }

  private List<LogRecord<LiveHolderFields>> describe(List<Hold> open, Predicate<Hold> wanted) {
    Map<@Nullable Holder, List<Hold>> byThread = new HashMap<>();
    open.forEach(
        hold -> byThread.computeIfAbsent(hold.owner(), first -> new ArrayList<>()).add(hold));
    byThread.remove(null);
    long now = System.nanoTime();
    AtomicInteger stacks = new AtomicInteger();
    List<LogRecord<LiveHolderFields>> rows = new ArrayList<>();
    for (Hold hold :
        open.stream()
            .filter(wanted)
            .sorted(Comparator.comparingLong(one -> -one.ageNanos(now)))
            .collect(toList())) {
      Lease lease = hold.lease();
      Request request = hold.request();
      LogRecord<LiveHolderFields> row =
          activities
              .of(
                  hold,
                  byThread.getOrDefault(hold.owner(), List.of()),
                  () -> stacks.incrementAndGet() <= MAX_STACKS)
              .with(LiveHolderFields.SITE, hold.site().toString())
              .with(LiveHolderFields.HOLDING, hold instanceof Lease ? "connection" : "transaction")
              .with(LiveHolderFields.AGE_MILLIS, TimeUnit.NANOSECONDS.toMillis(hold.ageNanos(now)))
              .with(
                  LiveHolderFields.POOL,
                  lease == null || lease.pool == null ? null : lease.pool.name())
              .with(LiveHolderFields.ROUTE, request == null ? null : request.route())
              .with(LiveHolderFields.BACKEND_PID, hold.backendPid() > 0 ? hold.backendPid() : null)
              .with(LiveHolderFields.SQL, hold.sql())
              .with(LiveHolderFields.INFERRED, false);
      // Otherwise the stack may be that of whatever its thread did next.
      if (!hold.hasEnded()) {
        rows.add(row);
      }
    }
    return rows;
  }
}
