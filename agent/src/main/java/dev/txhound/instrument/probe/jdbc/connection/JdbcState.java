package dev.txhound.instrument.probe.jdbc.connection;

import dev.txhound.support.sql.Sql;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a driver's connection or statement. It is kept in that one's {@link StateField}.
 */
public final class JdbcState {
  public final PhysicalConnection physical;

  /** What a statement was prepared with, which JDBC offers no way to ask. */
  public final Sql prepared;

  /** A weak reference to it, where a weak map stands in for the field. */
  private final Object owner;

  private @Nullable Sql batch;
  int timeoutSeconds;

  JdbcState(Object owner, PhysicalConnection physical, Sql prepared) {
    this.owner = owner;
    this.physical = physical;
    this.prepared = prepared;
  }

  @Nullable Object owner() {
    return owner instanceof WeakReference ? ((WeakReference<?>) owner).get() : owner;
  }

  public void addToBatch(Sql added) {
    batch = batch == null ? added : batch.followedBy(added);
  }

  public Sql takeBatch() {
    Sql all = batch == null ? prepared : batch;
    batch = null;
    return all;
  }

  public void setTimeout(int seconds) {
    timeoutSeconds = seconds;
    physical.queryTimeoutSeconds = seconds;
  }
}
