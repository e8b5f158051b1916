package dev.txhound.instrument.probe.jdbc.pool;

import static dev.txhound.instrument.weave.HookPoint.inJdbcClasses;
import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.instrument.probe.Guard;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.Rules;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.probe.jdbc.connection.Connections;
import dev.txhound.instrument.probe.jdbc.connection.PhysicalConnection;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.support.library.Libraries;
import dev.txhound.support.library.Role;
import dev.txhound.watch.track.Lease;
import dev.txhound.watch.track.Pool;
import dev.txhound.watch.track.Transaction;
import dev.txhound.watch.verdict.DelayedCause;
import java.lang.ref.WeakReference;
import java.sql.Connection;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Borrowing from and returning to any {@code DataSource}. One that the agent does not know counts
 * as a pool once closing a handle of it has left the connection open, or fit to be handed out
 * again.
 */
public final class PoolProbe {
  private enum Kind {
    SELF_REPORTING,
    POOL,
    WRAPPER,
    OTHER
  }

  private final ClassValue<Kind> kinds =
      new ClassValue<>() {
        @Override
        protected Kind computeValue(Class<?> type) {
          Libraries libraries = rules.stacks.origins().libraries;
          Kind inherited = type.getSuperclass() == null ? Kind.OTHER : get(type.getSuperclass());
          if (libraries.has(Role.MOCK, type)) {
            return Kind.WRAPPER;
          } else if (libraries.has(Role.SELF_REPORTING_POOL, type)) {
            return Kind.SELF_REPORTING;
          } else if (inherited == Kind.SELF_REPORTING || inherited == Kind.POOL) {
            // A pool's subclass is that pool, in whose package it may stand.
            return inherited;
          } else if (libraries.has(Role.POOL, type)) {
            return Kind.POOL;
          }
          return libraries.has(Role.WRAPPER, type) ? Kind.WRAPPER : inherited;
        }
      };

  /** A handle that is out. */
  private static final class Loan {
    final PhysicalConnection physical;

    /** Set while it is not known whether the source is a pool. */
    final @Nullable WeakReference<Object> unprovenSource;

    Loan(PhysicalConnection physical, @Nullable WeakReference<Object> unprovenSource) {
      this.physical = physical;
      this.unprovenSource = unprovenSource;
    }
  }

  /** A data source that is a pool. */
  final class Lender extends WeakReference<Object> {
    private final Kind kind;
    final @Nullable Pool pool;

    private Lender(Object source, Kind kind, @Nullable Pool pool) {
      super(source);
      this.kind = kind;
      this.pool = pool;
    }

    void handedOut(ThreadContext thread, @Nullable Object handle, @Nullable DelayedCause second)
        throws IllegalAccessException {
      if (kind != Kind.SELF_REPORTING || second != null) {
        borrowed(thread, kind, pool, handle, second);
      }
    }
  }

  public final LogicalConnections logical = new LogicalConnections();
  private final Connections connections;
  private final KnownPools pools;
  private final Rules rules;
  private final WeakIdentityMap<Loan> loans = new WeakIdentityMap<>();
  private final WeakIdentityMap<Boolean> provenPools = new WeakIdentityMap<>();

  /** Most programs have one. Racy: a miss only costs a lookup. */
  private @Nullable Lender recent;

  public PoolProbe(Connections connections, KnownPools pools, Rules rules) {
    this.pools = pools;
    this.connections = connections;
    this.rules = rules;
  }

  public void declare(Hooks hooks) {
    Guard borrows =
        new Guard() {
          @Override
          protected boolean passes(ThreadContext thread, @Nullable Object source) {
            return thread.jdbc.isInPool() || !(source instanceof DataSource);
          }

          @Override
          protected Hook.@Nullable Exit enter(
              ThreadContext thread, @Nullable Object source, @Nullable Object none) {
            return source == null || passes(thread, source) ? null : getConnection(thread, source);
          }
        };
    hooks.addFrequent(
        inJdbcClasses("getConnection()", "getConnection(Ljava/lang/String;Ljava/lang/String;)"),
        borrows,
        false);
    hooks.add(
        inJdbcClasses("close()").inConnectionsOnly().exceptIn(Role.SELF_REPORTING_POOL),
        this::close);
    hooks.add(
        HookPoint.inClassesWith(
            List.of("javax/transaction/xa/XAException", "javax/transaction/xa/XAResource"),
            "start(Ljavax/transaction/xa/Xid;I)"),
        PoolProbe::startBranch);
  }

  private Hook.@Nullable Exit getConnection(ThreadContext thread, Object source) {
    Lender known = recent;
    if (known == null || known.get() != source) {
      Kind found = kinds.get(source.getClass());
      if (found == Kind.WRAPPER) {
        return null;
      }
      if (found == Kind.OTHER && provenPools.get(source) == null) {
        thread.jdbc.borrow().forgetLent();
        return (handle, failure) -> watchUnproven(thread, source, handle);
      }
      known = new Lender(source, found, pools.of(source));
      recent = known;
    }
    Borrow borrow = thread.jdbc.borrow();
    borrow.forgetLent();
    return borrow.begin(known, rules.secondConnections.borrowing(thread.work()));
  }

  private void borrowed(
      ThreadContext thread,
      Kind kind,
      @Nullable Pool pool,
      @Nullable Object handle,
      @Nullable DelayedCause borrow)
      throws IllegalAccessException {
    boolean isLogical =
        kind != Kind.SELF_REPORTING
            && handle != null
            && logical.lend(thread, (Connection) handle, connections);
    PhysicalConnection physical = thread.jdbc.borrow().lent();
    boolean sameConnection = false;
    if (physical == null && !isLogical && kind != Kind.SELF_REPORTING && handle != null) {
      physical = connections.beneath(thread, (Connection) handle);
      if (physical != null) {
        Lease before = physical.session.leaseState.lease();
        thread.jdbc.borrow().lend(physical, pool);
        loans.put(handle, new Loan(physical, null));
        sameConnection = before != null && before == physical.session.leaseState.lease();
      }
    }
    if (borrow != null) {
      rules.secondConnections.borrowed(
          borrow, sameConnection || (physical == null && handle != null));
      if (physical != null && !sameConnection) {
        physical.session.leaseState.borrowWasJudged();
      }
    }
  }

  private void watchUnproven(ThreadContext thread, Object source, @Nullable Object handle)
      throws IllegalAccessException {
    PhysicalConnection physical =
        thread.jdbc.borrow().lent() != null || handle == null
            ? null
            : connections.beneath(thread, (Connection) handle);
    // One that is in use already comes from a wrapper that shares a transaction's connection.
    if (handle == null
        || physical == null
        || physical.session.leaseState.lease() != null
        || physical.session.transaction() != null) {
      return;
    }
    boolean reused =
        physical.closedBy != null && physical.closedBy.get() == source && !physical.isClosed();
    if (reused) {
      provenPools.put(source, true);
      thread.jdbc.borrow().lend(physical, pools.of(source));
    }
    loans.put(handle, new Loan(physical, reused ? null : new WeakReference<>(source)));
  }

  private Hook.@Nullable Exit close(
      ThreadContext thread, @Nullable Object handle, @Nullable Object none) {
    Loan loan = handle instanceof Connection ? loans.remove(handle) : null;
    if (loan == null) {
      return handle == null ? null : logical.giveBack(handle, this);
    }
    if (loan.unprovenSource == null) {
      return giveBack(loan.physical);
    }
    Object source = loan.unprovenSource.get();
    loan.physical.closedBy = loan.unprovenSource;
    return (result, failure) -> {
      if (source != null
          && loan.physical.session.transaction() == null
          && !loan.physical.isClosed()) {
        provenPools.put(source, true);
      }
    };
  }

  /** On entry to {@code close}: by its end, another thread may have borrowed the connection. */
  public Hook.@Nullable Exit giveBack(PhysicalConnection physical) {
    Transaction open = physical.session.leaseState.returned();
    return open == null ? null : (result, failure) -> rules.holdInspector.inspectReturned(open);
  }

  private static Hook.@Nullable Exit startBranch(
      ThreadContext thread, @Nullable Object resource, @Nullable Object none) {
    boolean outer = thread.jdbc.isEnlisting();
    Hook.Exit exit = (result, failure) -> thread.jdbc.setEnlisting(outer);
    thread.jdbc.setEnlisting(true);
    return exit;
  }
}
