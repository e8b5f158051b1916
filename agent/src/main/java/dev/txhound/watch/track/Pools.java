package dev.txhound.watch.track;

import static java.util.Objects.requireNonNull;

import dev.txhound.log.LogRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** This JVM's connection pools. Past a limit they count as one, named "other". */
public final class Pools {
  private static final int MAX_POOLS = 100;

  /** Not a URL, a login or an address, which programs also name their pools after. */
  private static final Pattern NAME =
      Pattern.compile("(?!(?i:jdbc[^a-z]).{20})[\\p{L}\\w][\\p{L}\\w .#()\\[\\]-]{0,99}");

  private final Queue<Pool> all = new ConcurrentLinkedQueue<>();
  private final Set<String> names = ConcurrentHashMap.newKeySet();
  private final AtomicReference<@Nullable Pool> others = new AtomicReference<>();
  private volatile boolean mayBeOlderThanAgent;

  Pools() {}

  /** The program was running before the agent came, so connections may be out unseen. */
  public void expectOlderLeases() {
    mayBeOlderThanAgent = true;
  }

  public Pool add(PoolFacts facts) {
    if (all.size() < MAX_POOLS) {
      Pool pool = new Pool(this, facts, mayBeOlderThanAgent);
      all.add(pool);
      return pool;
    }
    Pool rest = new Pool(this, () -> "other", false);
    if (others.compareAndSet(null, rest)) {
      all.add(rest);
    }
    return requireNonNull(others.get());
  }

  void name(Pool pool, AtomicReference<@Nullable String> slot) {
    String given = pool.facts.name();
    String own = given != null && NAME.matcher(given).matches() ? given : null;
    String stem = own == null ? pool.facts.kind() : own;
    for (int number = 1; slot.get() == null; number++) {
      String name = own != null && number == 1 ? stem : stem + "-" + number;
      if (names.add(name) && !slot.compareAndSet(null, name)) {
        names.remove(name);
      }
    }
  }

  public List<Pool> started() {
    List<Pool> started = new ArrayList<>();
    for (Pool pool : all) {
      if (pool.hasStarted()) {
        started.add(pool);
      }
    }
    return started;
  }

  /** Takes each pool's measure. */
  public void look(Tracker tracker) {
    // Read before the open leases, so that none that ends meanwhile counts twice.
    Map<Pool, Long> returned =
        all.stream().collect(Collectors.toMap(pool -> pool, Pool::returnedNanos));
    long now = System.nanoTime();
    List<Hold> open = tracker.open();
    returned.forEach(
        (pool, nanos) -> {
          LongSummaryStatistics out =
              open.stream()
                  .filter(hold -> hold instanceof Lease && ((Lease) hold).pool == pool)
                  .mapToLong(lease -> Math.max(0, lease.ageNanos(now)))
                  .summaryStatistics();
          pool.look((int) out.getCount(), nanos + out.getSum(), now);
        });
  }

  /** Hands over what happened since the last call, and forgets the pools that are gone. */
  public void drainTo(Consumer<LogRecord<?>> sink, boolean isLastTime) {
    for (Pool pool : started()) {
      if (!isLastTime && pool.awaitsFirstLook()) {
        continue;
      }
      boolean gone = pool.facts.isGone() && pool.use.inUse() == 0;
      pool.drainTo(sink);
      if (gone) {
        all.remove(pool);
        names.remove(pool.name());
      }
    }
  }
}
