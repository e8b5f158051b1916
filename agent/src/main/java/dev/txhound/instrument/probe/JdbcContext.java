package dev.txhound.instrument.probe;

import dev.txhound.instrument.probe.jdbc.connection.DriverCall;
import dev.txhound.instrument.probe.jdbc.connection.PhysicalConnection;
import dev.txhound.instrument.probe.jdbc.pool.Borrow;
import dev.txhound.watch.track.DeclaredOpener;
import org.jspecify.annotations.Nullable;

/**
 * What the JDBC probes know about one thread. It keeps their exits, so that a call allocates none.
 * A JVM may lack java.sql, so only those probes may lead it to touch one.
 */
public final class JdbcContext {
  private final ThreadContext thread;
  private @Nullable DriverCall lastCall;
  private @Nullable Borrow borrow;

  /** Inside a call into a driver. */
  private boolean inDriver;

  private boolean inPool;

  private boolean beginsGlobal;
  private boolean enlisting;

  /** What a framework is about to open a transaction for. */
  private @Nullable DeclaredOpener nextOpening;

  /** The identity hash of the manager that will open it, which keeps no application alive. */
  private int nextManager;

  JdbcContext(ThreadContext thread) {
    this.thread = thread;
  }

  /** The call into a driver that is running, or else the last that was. */
  public @Nullable DriverCall lastCall() {
    return lastCall;
  }

  public void calls(DriverCall call) {
    lastCall = call;
  }

  /** The connection that was used last, which is the likeliest to be used next. */
  public @Nullable PhysicalConnection recent() {
    return lastCall == null ? null : lastCall.physical;
  }

  public boolean isInDriver() {
    return inDriver;
  }

  public void setInDriver(boolean isIn) {
    inDriver = isIn;
  }

  /** Inside a driver that is no wrapper, whose own JDBC calls need not even be looked up. */
  public boolean isInProvenDriver() {
    return inDriver && lastCall != null && lastCall.physical.provenDriver;
  }

  /** The borrow that is running, or else the last that was. */
  public Borrow borrow() {
    if (borrow == null) {
      borrow = new Borrow(thread);
    }
    return borrow;
  }

  /** Inside a pool's {@code getConnection}. */
  public boolean isInPool() {
    return inPool;
  }

  public void setInPool(boolean isIn) {
    inPool = isIn;
  }

  /** Inside the begin of a global transaction. */
  public boolean beginsGlobal() {
    return beginsGlobal;
  }

  public void setBeginsGlobal(boolean begins) {
    beginsGlobal = begins;
  }

  /** Inside the start of an XA branch. */
  public boolean isEnlisting() {
    return enlisting;
  }

  public void setEnlisting(boolean enlists) {
    enlisting = enlists;
  }

  /** A framework is about to have this manager open a transaction. */
  public void expect(@Nullable DeclaredOpener opening, @Nullable Object manager) {
    nextOpening = opening;
    nextManager = System.identityHashCode(manager);
  }

  /** What was expected of this manager, or with null of any. Asking uses it up. */
  public @Nullable DeclaredOpener takeExpected(@Nullable Object manager) {
    DeclaredOpener expected = nextOpening;
    nextOpening = null;
    return manager == null || nextManager == System.identityHashCode(manager) ? expected : null;
  }

  boolean expectsNothing() {
    return nextOpening == null;
  }

  void leaveAllCalls() {
    inDriver = false;
    inPool = false;
    enlisting = false;
    beginsGlobal = false;
  }
}
