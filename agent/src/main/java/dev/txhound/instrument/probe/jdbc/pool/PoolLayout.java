package dev.txhound.instrument.probe.jdbc.pool;

import dev.txhound.watch.track.PoolFacts;
import org.jspecify.annotations.Nullable;

/**
 * Where a pool keeps its figures, each as a path from its data source. A step is a field, a {@code
 * getter()}, or {@code field=VALUE}, which counts the items that have it. A bar divides the paths
 * of different versions. A figure without a path stays unknown.
 */
public final class PoolLayout {
  /** Leads from a data source to the pool that it shares with others. Null if there is none. */
  @FunctionalInterface
  public interface Way {
    @Nullable Object from(Object dataSource) throws ReflectiveOperationException;
  }

  static final PoolLayout UNKNOWN = new PoolLayout(PoolFacts.UNKNOWN_KIND);

  final String kind;
  String name = "";
  boolean isNamedInJndi;
  String url = "";
  String size = "";
  String inUse = "";
  String waiting = "";
  String fromScheduledTask = "";
  @Nullable String sharedClass;
  private Way toPool = dataSource -> dataSource;

  /** Takes the word by which its pools are named and numbered, as in {@code kind-1}. */
  public PoolLayout(String kind) {
    this.kind = kind;
  }

  /** Only for a name that stays the same from run to run. It must be a field. */
  public PoolLayout name(String path) {
    name = path;
    return this;
  }

  /** The same for a name such as {@code java:app/jdbc/orders}, of which the last part is taken. */
  public PoolLayout jndiName(String path) {
    isNamedInJndi = true;
    return name(path);
  }

  /** For a pool with many data sources. All paths then start where this way ends, at that class. */
  public PoolLayout sharedAt(Way way, String poolClass) {
    sharedClass = poolClass;
    toPool = way;
    return this;
  }

  Object poolOf(Object dataSource) {
    try {
      Object pool = toPool.from(dataSource);
      return pool == null ? dataSource : pool;
    } catch (ReflectiveOperationException ofAnotherVersion) {
      return dataSource;
    }
  }

  public PoolLayout url(String path) {
    url = path;
    return this;
  }

  public PoolLayout size(String path) {
    size = path;
    return this;
  }

  /**
   * This and the next are read only after an attach, for the borrows that the agent did not see.
   */
  public PoolLayout inUse(String path) {
    inUse = path;
    return this;
  }

  public PoolLayout waiting(String path) {
    waiting = path;
    return this;
  }

  /** The way back to the data source from a task of its scheduler, by which an attach finds it. */
  public PoolLayout fromScheduledTask(String fields) {
    fromScheduledTask = fields;
    return this;
  }
}
