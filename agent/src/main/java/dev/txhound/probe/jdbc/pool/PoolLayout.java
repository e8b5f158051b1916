package dev.txhound.probe.jdbc.pool;

/**
 * Where a pool keeps its figures, each as a path from its data source. A step is a field, a {@code
 * getter()}, or {@code field=VALUE}, which counts the items that have it. A bar divides the paths
 * of different versions. A figure without a path stays unknown.
 */
public final class PoolLayout {
  static final PoolLayout UNKNOWN = new PoolLayout("pool");

  final String kind;
  String name = "";
  String url = "";
  String size = "";
  String inUse = "";
  String waiting = "";
  String fromScheduledTask = "";

  /** Takes the word by which its pools are named and numbered, as in {@code kind-1}. */
  public PoolLayout(String kind) {
    this.kind = kind;
  }

  /** Only for a name that stays the same from run to run. It must be a field. */
  public PoolLayout name(String path) {
    name = path;
    return this;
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
