package dev.txhound.instrument.probe.jdbc.connection;

import dev.txhound.support.sql.Sql;
import dev.txhound.watch.live.Status;
import dev.txhound.watch.track.Database;
import dev.txhound.watch.track.Pool;
import dev.txhound.watch.track.Session;
import dev.txhound.watch.track.Tracker;
import dev.txhound.watch.zombie.CancelThreads;
import dev.txhound.watch.zombie.UnsafeToStop;
import java.lang.ref.WeakReference;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * A driver's own connection. Holds the host's objects weakly, so that a leaked one can be freed.
 */
public final class PhysicalConnection implements Database {

  private static final AtomicReferenceFieldUpdater<PhysicalConnection, @Nullable RunningStatement>
      RUNNING =
          AtomicReferenceFieldUpdater.newUpdater(
              PhysicalConnection.class, RunningStatement.class, "running");

  public final Dialect dialect;
  public final Session session;
  private final WeakReference<Object> engine;
  private WeakReference<Connection> connection;
  private String className;

  private volatile @Nullable RunningStatement running;

  private @Nullable Boolean commitsOnDdl;

  /** Set when a call is seen to pass through it to another connection. */
  boolean isWrapper;

  /** The source whose handle on it was closed last. If that hands it out again, it is a pool. */
  public @Nullable WeakReference<Object> closedBy;

  /** Remembered for a pool whose borrows can be seen without their data source. */
  public @Nullable Pool pool;

  public boolean provenDriver;
  public boolean statusKnown = true;
  int queryTimeoutSeconds;

  PhysicalConnection(Tracker tracker, Dialect dialect, Object engine, Connection connection) {
    this.dialect = dialect;
    this.engine = new WeakReference<>(engine);
    this.connection = new WeakReference<>(connection);
    this.className = connection.getClass().getName();
    this.session = new Session(tracker, this);
  }

  public @Nullable RunningStatement running() {
    return running;
  }

  public void startRunning(RunningStatement execution) {
    RUNNING.lazySet(this, execution);
  }

  /** The end of a statement needs a fence only against a cancel of the agent's. */
  public void stopRunning(boolean mayBeCancelled) {
    if (mayBeCancelled) {
      running = null;
    } else {
      RUNNING.lazySet(this, null);
    }
  }

  public Sql sqlOf(@Nullable String text, Sql otherwise) {
    return text == null ? otherwise : Sql.of(text, dialect.syntax);
  }

  void reachedThrough(Connection handle) {
    connection = new WeakReference<>(handle);
    className = handle.getClass().getName();
  }

  public @Nullable Connection connection() {
    return connection.get();
  }

  /** Whether this object is surely it, with no wrapper around it and none beneath. */
  public boolean isDriversOwn(@Nullable Object candidate) {
    return provenDriver && candidate != null && connection.get() == candidate;
  }

  /** The handle has turned out to belong to another. */
  void noLongerReachedThrough(Connection handle) {
    if (connection.get() == handle) {
      connection.clear();
    }
  }

  private @Nullable Connection active() {
    Object live = engine.get();
    Connection chosen = live == null ? null : dialect.activeIn(live);
    return chosen != null ? chosen : connection.get();
  }

  /** A driver may use a second connection of its own inside a call; a wrapper uses another kind. */
  boolean mayWrap(PhysicalConnection inner) {
    return !dialect.isOfOneDriver() && !provenDriver && !className.equals(inner.className);
  }

  @Override
  public Status status() {
    Object live = engine.get();
    return live == null || !statusKnown
        ? Status.UNKNOWN
        : dialect.status(live, session.transaction() != null);
  }

  @Override
  public boolean showsOnlyCommits() {
    return dialect.showsOnlyCommits();
  }

  @Override
  public boolean isAutoCommit() {
    Connection live = active();
    try {
      return live == null || live.getAutoCommit();
    } catch (SQLException closed) {
      return true;
    }
  }

  @Override
  public boolean commitsOnDdl() {
    Connection live = active();
    Object liveEngine = engine.get();
    if (commitsOnDdl == null && live != null && liveEngine != null) {
      try {
        commitsOnDdl = dialect.commitsOnDdl(live, liveEngine);
      } catch (SQLException unsupported) {
        commitsOnDdl = false;
      }
    }
    return Boolean.TRUE.equals(commitsOnDdl);
  }

  @Override
  public int backendPid() {
    return dialect.backendPid(engine.get());
  }

  @Override
  public boolean isGone() {
    return engine.get() == null;
  }

  Dialect.@Nullable Aftermath cancel(@Nullable Statement statement)
      throws SQLException, ReflectiveOperationException, UnsafeToStop {
    Object live = engine.get();
    return live == null ? null : cancel(live, statement);
  }

  @Nullable String whyNotCancel(Sql sql) {
    Object live = engine.get();
    return live == null ? null : dialect.whyNotCancel(live, sql);
  }

  /** Keeps hold of the engine, which the application is about to drop. */
  CancelThreads.Stop cancelWithoutSocket() {
    Object live = engine.get();
    return () -> {
      if (live != null && dialect.cancelsWithoutSocket()) {
        cancel(live, null);
      }
    };
  }

  private Dialect.@Nullable Aftermath cancel(Object live, @Nullable Statement statement)
      throws SQLException, ReflectiveOperationException, UnsafeToStop {
    // To connect, a driver may load its plug-ins through the thread.
    Thread stopper = Thread.currentThread();
    ClassLoader own = stopper.getContextClassLoader();
    stopper.setContextClassLoader(live.getClass().getClassLoader());
    try {
      return dialect.cancel(live, statement);
    } finally {
      stopper.setContextClassLoader(own);
    }
  }

  /** Closes the connection for good. Its pool then replaces it. */
  void sever() throws SQLException {
    Connection live = active();
    if (live != null) {
      live.close();
      session.closed();
    }
  }

  public boolean isClosed() {
    Connection live = active();
    try {
      return live != null && live.isClosed();
    } catch (SQLException broken) {
      return true;
    }
  }
}
