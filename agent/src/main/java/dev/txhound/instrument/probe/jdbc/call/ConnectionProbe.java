package dev.txhound.instrument.probe.jdbc.call;

import static dev.txhound.instrument.weave.Operand.STATE;
import static dev.txhound.instrument.weave.Operand.argument;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.Rules;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.probe.jdbc.connection.Connections;
import dev.txhound.instrument.probe.jdbc.connection.DriverCall;
import dev.txhound.instrument.probe.jdbc.connection.DriverHook;
import dev.txhound.instrument.probe.jdbc.connection.PhysicalConnection;
import dev.txhound.instrument.probe.jdbc.connection.RunningStatement;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.library.Role;
import dev.txhound.support.sql.Sql;
import dev.txhound.watch.track.Outcome;
import dev.txhound.watch.track.Result;
import java.sql.Driver;
import org.jspecify.annotations.Nullable;

/** The methods of {@code Connection} and {@code Driver}, in any driver. */
public final class ConnectionProbe {
  private final Connections connections;
  private final StatementRun runs;
  private final Rules rules;

  public ConnectionProbe(Connections connections, StatementRun runs, Rules rules) {
    this.runs = runs;
    this.connections = connections;
    this.rules = rules;
  }

  static HookPoint<Object, Void> inDrivers(String... methods) {
    return HookPoint.inJdbcClasses(methods).exceptIn(Role.WRAPPER);
  }

  public void declare(Hooks hooks) {
    hooks.add(inDrivers("connect(Ljava/lang/String;Ljava/util/Properties;)"), this::connect);

    hooks.addFrequent(
        inDrivers("setAutoCommit(Z)").passing(STATE, argument(0, Boolean.class)),
        new RoundTrip(Step.MODE),
        false);
    hooks.addFrequent(inDrivers("commit()").passing(STATE), new RoundTrip(Step.COMMIT), false);
    hooks.addFrequent(inDrivers("rollback()").passing(STATE), new RoundTrip(Step.ROLLBACK), false);
    hooks.add(
        inDrivers("setSavepoint(", "rollback(Ljava/sql/Savepoint;)", "releaseSavepoint("),
        this::savepoint);
    // This hides the test query that some drivers run, and notices a lost connection.
    hooks.addFrequent(inDrivers("isValid(I)"), new RoundTrip(Step.VALIDATION), false);
    Closing closes = new Closing();
    hooks.addFrequent(inDrivers("close()").inConnectionsOnly(), closes, false);
    hooks.addFrequent(inDrivers("abort(Ljava/util/concurrent/Executor;)"), closes, false);
  }

  private Hook.@Nullable Exit connect(
      ThreadContext thread, @Nullable Object driver, @Nullable Object none) {
    if (!(driver instanceof Driver)) {
      return null;
    }
    rules.neverReported.learnDriverPackage(driver.getClass());
    return (connection, failure) -> connections.handedOutByDriver(connection);
  }

  private Hook.@Nullable Exit savepoint(
      ThreadContext thread, @Nullable Object connection, @Nullable Object none) {
    return runs.begin(thread, connections.of(thread, connection), null, Sql.SAVEPOINT);
  }

  private enum Step {
    MODE,
    COMMIT,
    ROLLBACK,
    VALIDATION
  }

  private final class RoundTrip extends DriverHook {
    private final Step step;

    RoundTrip(Step step) {
      this.step = step;
    }

    @Override
    protected Hook.@Nullable Exit enter(
        ThreadContext thread, @Nullable Object connection, @Nullable Object on) {
      DriverCall call =
          DriverCall.admit(
              thread,
              step == Step.VALIDATION
                  ? connections.known(thread, connection)
                  : connections.of(thread, connection));
      return call == null ? null : call.beginRoundTrip(this, Boolean.TRUE.equals(on));
    }

    @Override
    protected void ended(DriverCall call, @Nullable Object returned, @Nullable Throwable failure) {
      Result result = call.endRoundTrip(failure);
      if (step == Step.MODE) {
        call.physical.session.autoCommitSet(call.work(), call.flag(), result);
      } else if (step == Step.VALIDATION) {
        endIfClosed(call.physical);
      } else {
        call.physical.session.endRequested(
            call.work(), step == Step.COMMIT ? Outcome.COMMIT : Outcome.ROLLBACK, result);
      }
    }
  }

  private static void endIfClosed(PhysicalConnection physical) {
    if (physical.session.transaction() != null && physical.isClosed()) {
      physical.session.closed();
    }
  }

  private final class Closing extends DriverHook {
    /** A function that an embedded database calls may close another connection. */
    @Override
    protected boolean passes(ThreadContext thread, @Nullable Object connection) {
      return false;
    }

    @Override
    protected Hook.@Nullable Exit enter(
        ThreadContext thread, @Nullable Object connection, @Nullable Object none) {
      PhysicalConnection physical = connections.known(thread, connection);
      RunningStatement running = physical == null ? null : physical.running();
      // A driver also closes its own connection, when it finds the server gone.
      if (running != null && !(thread.jdbc.isInDriver() && thread.jdbc.recent() == physical)) {
        running.closedUnder = true;
      }
      DriverCall call = DriverCall.admit(thread, physical);
      return call == null ? null : call.begin(this);
    }

    @Override
    protected void ended(DriverCall call, @Nullable Object result, @Nullable Throwable failure) {
      if (failure == null) {
        call.physical.session.closed();
      } else {
        // Some drivers refuse to close inside a transaction.
        endIfClosed(call.physical);
      }
    }
  }
}
