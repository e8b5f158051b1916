package dev.txhound.instrument.probe;

import dev.txhound.analysis.stack.CallingLines;
import dev.txhound.instrument.probe.jdbc.connection.DriverCall;
import dev.txhound.instrument.probe.jdbc.connection.PhysicalConnection;
import dev.txhound.instrument.probe.jdbc.pool.Borrow;
import dev.txhound.watch.track.DeclaredOpener;
import java.lang.reflect.Proxy;
import java.util.function.BiFunction;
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
  public boolean inDriver;

  private boolean inPool;
  private boolean beginsGlobal;
  private boolean enlisting;

  /** The identity hash of the class of what the application is about to call, or zero. */
  private int announcedReceiver;

  /** What a framework is about to open a transaction for. */
  private @Nullable DeclaredOpener nextOpening;

  /** The identity hash of the manager that will open it, which keeps no application alive. */
  private int nextManager;

  /** The line that is about to begin a transaction, and the same hash for what it calls. */
  private int beginningLine;

  private int beginningReceiver;
  private @Nullable LineEnd endOfCall;
  private @Nullable LineEnd endOfBeginning;

  /** The exit of a call whose line was announced. */
  private final class LineEnd
      implements BiFunction<@Nullable Object, @Nullable Throwable, @Nullable Throwable> {
    @Override
    public @Nullable Throwable apply(@Nullable Object result, @Nullable Throwable failure) {
      if (this == endOfCall) {
        thread.work.setInAnnouncedCall(false);
      } else {
        thread.work.setBeginningLine(CallingLines.NONE);
      }
      thread.openExits--;
      thread.dropIfIdle();
      return null;
    }
  }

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

  /** The application is about to call this object. */
  public void announce(@Nullable Object receiver) {
    announcedReceiver = kindOf(receiver);
  }

  /**
   * Whether the call that this object has just been given is the announced one. Asking uses it up.
   */
  public boolean takeAnnouncement(@Nullable Object receiver) {
    int announced = announcedReceiver;
    announcedReceiver = 0;
    return announced != 0 && announced == kindOf(receiver);
  }

  /** This and {@link #forgetsBeginning} are for woven code to call, once. */
  public Object forgetsLine() {
    if (endOfCall == null) {
      endOfCall = new LineEnd();
    }
    thread.openExits++;
    return endOfCall;
  }

  /** The line is about to have this object begin a transaction. */
  public void announceBeginning(@Nullable Object receiver, int line) {
    beginningLine = line;
    // A proxy passes the call on to an object of any class.
    beginningReceiver = receiver instanceof Proxy ? 0 : kindOf(receiver);
  }

  /**
   * The line that has announced the call which this object has just been given. Asking uses it up.
   */
  public int takeBeginning(@Nullable Object receiver) {
    int line = beginningLine;
    beginningLine = CallingLines.NONE;
    return line != CallingLines.NONE
            && (beginningReceiver == 0 || beginningReceiver == kindOf(receiver))
        ? line
        : CallingLines.NONE;
  }

  public Object forgetsBeginning() {
    if (endOfBeginning == null) {
      endOfBeginning = new LineEnd();
    }
    thread.openExits++;
    return endOfBeginning;
  }

  private static int kindOf(@Nullable Object receiver) {
    return receiver == null ? 0 : receiver.getClass().hashCode();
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
    return announcedReceiver == 0 && nextOpening == null;
  }

  void leaveAllCalls() {
    inDriver = false;
    inPool = false;
    enlisting = false;
    beginsGlobal = false;
  }
}
