package dev.txhound.instrument.probe.jdbc.pool;

import dev.txhound.support.WeakIdentityMap;
import dev.txhound.support.library.Libraries;
import dev.txhound.support.library.Role;
import dev.txhound.watch.track.Pool;
import dev.txhound.watch.track.Pools;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Finds the pool that a data source stands for. */
public final class KnownPools {

  private final Pools pools;
  private final Libraries libraries;
  final Map<String, PoolLayout> layouts = new ConcurrentHashMap<>();
  private final WeakIdentityMap<Optional<Pool>> bySource = new WeakIdentityMap<>();
  private final Lock adding = new ReentrantLock();

  public KnownPools(Pools pools, Libraries libraries) {
    this.pools = pools;
    this.libraries = libraries;
  }

  /** Takes a pool's class of data sources, which also stands for its subclasses. */
  public void describe(String dataSourceClass, PoolLayout layout) {
    layouts.put(dataSourceClass, layout);
  }

  PoolLayout layoutOf(@Nullable Class<?> source) {
    if (source == null) {
      return PoolLayout.UNKNOWN;
    }
    PoolLayout own = layouts.get(source.getName());
    return own != null ? own : layoutOf(source.getSuperclass());
  }

  /** Null for the data source from which a pool gets its own connections. */
  public @Nullable Pool of(Object source) {
    Optional<Pool> known = bySource.get(source);
    if (known == null) {
      PoolLayout layout = layoutOf(source.getClass());
      known = add(layout.poolOf(source), layout);
      bySource.put(source, known);
    }
    return known.orElse(null);
  }

  private Optional<Pool> add(Object source, PoolLayout layout) {
    adding.lock();
    try {
      Optional<Pool> known = bySource.get(source);
      if (known == null) {
        PoolReader reader = new PoolReader(source, layout, libraries);
        boolean onlyConnects = libraries.has(Role.CONNECTOR, source.getClass());
        known = onlyConnects ? Optional.empty() : Optional.of(pools.add(reader));
        bySource.put(source, known);
      }
      return known;
    } finally {
      adding.unlock();
    }
  }
}
