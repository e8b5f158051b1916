package dev.txhound.instrument.integration.ironjacamar;

import static dev.txhound.instrument.weave.HookPoint.in;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.probe.jdbc.connection.Connections;
import dev.txhound.instrument.probe.jdbc.connection.PhysicalConnection;
import dev.txhound.support.reflect.FieldPath;
import dev.txhound.watch.track.Result;
import dev.txhound.watch.track.Session;
import java.sql.Connection;
import org.jspecify.annotations.Nullable;

/**
 * IronJacamar tells the driver of a commit mode only when a statement needs it, and only if it has
 * changed. So the driver's mode misses the start of a borrower's own transaction. Where the pool
 * does not reset it, it also misses an enlistment, and makes a plain borrow look like one.
 */
final class CommitModeProbe {
  private static final String MANAGED =
      IronJacamarIntegration.JDBC + "BaseWrapperManagedConnection";
  private static final FieldPath CONNECTION = new FieldPath("con");
  private static final FieldPath IN_TRANSACTION = new FieldPath("inManagedTransaction");
  private static final FieldPath AUTO_COMMIT = new FieldPath("jdbcAutoCommit");
  private static final FieldPath DRIVERS_AUTO_COMMIT = new FieldPath("underlyingAutoCommit");

  private final Connections connections;

  CommitModeProbe(Connections connections) {
    this.connections = connections;
  }

  void declare(Hooks hooks) {
    hooks.add(
        in(IronJacamarIntegration.JDBC + "local.LocalManagedConnection", "begin("), this::enlist);
    hooks.add(in(MANAGED, "setJdbcAutoCommit(", "cleanup("), this::followBorrower);
  }

  private Hook.Exit enlist(ThreadContext thread, @Nullable Object managed, @Nullable Object none) {
    return (result, failure) -> {
      Session session = failure == null ? sessionOf(thread, managed) : null;
      if (session != null) {
        session.leaseState.enlist(thread.work());
        session.autoCommitSet(thread.work(), false, Result.SUCCEEDED);
      }
    };
  }

  private Hook.Exit followBorrower(
      ThreadContext thread, @Nullable Object managed, @Nullable Object none) {
    return (result, failure) -> {
      Session session =
          failure != null || IN_TRANSACTION.is(managed) ? null : sessionOf(thread, managed);
      // A transaction that the driver knows of, only the driver can end.
      if (session != null && (session.transaction() == null || DRIVERS_AUTO_COMMIT.is(managed))) {
        session.autoCommitSet(thread.work(), AUTO_COMMIT.is(managed), Result.SUCCEEDED);
      }
    };
  }

  private @Nullable Session sessionOf(ThreadContext thread, @Nullable Object managed)
      throws IllegalAccessException {
    Object connection = CONNECTION.read(managed);
    PhysicalConnection physical =
        connection instanceof Connection
            ? connections.beneath(thread, (Connection) connection)
            : null;
    return physical == null ? null : physical.session;
  }
}
