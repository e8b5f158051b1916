package dev.txhound.watch.track;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The transaction that a test framework wraps around a test. Production has none, so its connection
 * counts as held only while a transaction of the application has joined it. Only the test's thread
 * uses this.
 */
public final class TestTransaction {
  private final Holder holder;
  private final List<Session> sessions = new ArrayList<>();

  /** Lazy wrappers that it made, which will fetch its connection when that is first needed. */
  private final Set<Object> lazyHandles = Collections.newSetFromMap(new IdentityHashMap<>());

  /** The application's transactions and suspensions that run beside it, each with its manager. */
  private final IdentityHashMap<Object, Object> separate = new IdentityHashMap<>();

  private @Nullable Object joinedBy;
  private boolean fetching = true;
  private boolean lazy;
  private boolean awaitsGlobal;

  /** Null unless it is a global transaction, and its framework begins that itself. */
  private @Nullable ManagedTransaction global;

  public TestTransaction(Holder holder) {
    this.holder = holder;
  }

  /** It will be the next global transaction that its work begins. */
  public void awaitGlobal() {
    started();
    awaitsGlobal = true;
  }

  /** Whether this global transaction, which has just begun, is the test's. */
  public boolean claims(ManagedTransaction begun) {
    if (awaitsGlobal) {
      awaitsGlobal = false;
      global = begun;
    }
    return fetching || global == begun;
  }

  /** Whether its work is in that global transaction now, and not in one of the application's. */
  public boolean isCurrent() {
    return global != null && holder.global() == global;
  }

  /** Its framework begins it in one more manager, until {@link #started}. */
  public void startsAgain() {
    fetching = true;
  }

  /** Whether any of its connections is still out of its pool. */
  public boolean hasConnection() {
    return sessions.stream().anyMatch(session -> session.leaseState.test == this);
  }

  public void started() {
    fetching = false;
    lazy = sessions.isEmpty();
  }

  /** Whether the test framework is beginning it, or fetching its connection. */
  public boolean isFetching() {
    return fetching;
  }

  public void lazyHandleMade(Object handle) {
    if (fetching) {
      lazyHandles.add(handle);
    }
  }

  /** True if the handle is its own, whose fetch lasts until {@link #fetched}. */
  public boolean fetchesThrough(Object handle) {
    boolean begins = !fetching && lazyHandles.contains(handle);
    fetching |= begins;
    return begins;
  }

  public void fetched() {
    fetching = false;
  }

  /** The thread borrows a connection, switches one to manual commit, or enlists one. */
  void offer(Session session, boolean enlisted) {
    boolean isItsOwn = (global != null || awaitsGlobal) ? isCurrent() : separate.isEmpty();
    if ((fetching || (enlisted && isItsOwn)) && session.leaseState.test != this) {
      session.discard();
      session.leaseState.test = this;
      sessions.add(session);
    }
  }

  /** The application begins a real transaction of its own, or steps outside of any. */
  public void separate(Object transaction, Object manager) {
    if (!fetching) {
      separate.put(transaction, manager);
    }
  }

  /** The application asks for a transaction and is given one that is open already. */
  public void join(Object transaction, Object manager) {
    if (joinedBy != null || separate.containsValue(manager)) {
      return;
    }
    joinedBy = transaction;
    // A lazy wrapper would fetch no connection before the first statement.
    if (!lazy) {
      forEachSession(session -> session.begin(holder));
    }
  }

  public void leave(Object transaction, Outcome outcome) {
    separate.remove(transaction);
    if (joinedBy == transaction) {
      joinedBy = null;
      forEachSession(session -> session.endCounted(outcome));
    }
  }

  boolean isJoined() {
    return joinedBy != null;
  }

  public void ended() {

    forEachSession(session -> session.leaseState.test = null);
  }

  /** One that is back in its pool may be another thread's by now. */
  private void forEachSession(Consumer<Session> action) {
    sessions.stream().filter(session -> session.leaseState.test == this).forEach(action);
  }
}
