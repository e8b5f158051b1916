package dev.txhound.instrument.probe.jdbc.call;

import static dev.txhound.instrument.weave.Operand.THIS;
import static dev.txhound.instrument.weave.Operand.argument;

import dev.txhound.instrument.probe.Guard;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.Rules;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.probe.jdbc.connection.Connections;
import dev.txhound.instrument.probe.jdbc.connection.DriverCall;
import dev.txhound.instrument.probe.jdbc.connection.PhysicalConnection;
import dev.txhound.instrument.probe.jdbc.connection.RoundTrip;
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
  private final Rules rules;

  public ConnectionProbe(Connections connections, Rules rules) {
    this.connections = connections;
    this.rules = rules;
  }

  static HookPoint<Object, Void> inDrivers(String... methods) {
    return HookPoint.inJdbcClasses(methods).exceptIn(Role.WRAPPER);
  }

  public void declare(Hooks hooks) {
    hooks.add(inDrivers("connect(Ljava/lang/String;Ljava/util/Properties;)"), this::connect);
    Guard setsMode =
        new Guard() {
          @Override
          protected Hook.@Nullable Exit enter(
              ThreadContext thread, @Nullable Object connection, @Nullable Object on) {
            return setAutoCommit(thread, connection, (Boolean) on);
          }
        };
    hooks.addFrequent(
        inDrivers("setAutoCommit(Z)").passing(THIS, argument(0, Boolean.class)), setsMode, false);
    hooks.addFrequent(inDrivers("commit()"), new End(Outcome.COMMIT), false);
    hooks.addFrequent(inDrivers("rollback()"), new End(Outcome.ROLLBACK), false);
    hooks.add(
        inDrivers("setSavepoint(", "rollback(Ljava/sql/Savepoint;)", "releaseSavepoint("),
        this::savepoint);
    hooks.add(inDrivers("isValid(I)"), this::validate);

    hooks.add(inDrivers("close()").inConnectionsOnly(), this::close);
    hooks.add(inDrivers("abort(Ljava/util/concurrent/Executor;)"), this::close);
  }

  private Hook.@Nullable Exit connect(
      ThreadContext thread, @Nullable Object driver, @Nullable Object none) {
    if (!(driver instanceof Driver)) {
      return null;
    }
    rules.neverReported.learnDriverPackage(driver.getClass());
    return (connection, failure) -> connections.handedOutByDriver(connection);
  }

  private Hook.@Nullable Exit setAutoCommit(
      ThreadContext thread, @Nullable Object connection, @Nullable Boolean on) {
    PhysicalConnection used = DriverCall.admit(thread, connections.of(thread, connection));
    if (used == null) {
      return null;
    }
    return new RoundTrip(thread, used) {
      @Override
      protected void went(Result result) {
        physical.session.autoCommitSet(this.thread.work, Boolean.TRUE.equals(on), result);
      }
    }.begin();
  }

  private final class End extends Guard {
    private final Outcome outcome;

    End(Outcome outcome) {
      this.outcome = outcome;
    }

    @Override
    protected Hook.@Nullable Exit enter(
        ThreadContext thread, @Nullable Object connection, @Nullable Object none) {
      PhysicalConnection used = DriverCall.admit(thread, connections.of(thread, connection));
      if (used == null) {
        return null;
      }
      return new RoundTrip(thread, used) {
        @Override
        protected void went(Result result) {
          physical.session.endRequested(this.thread.work, outcome, result);
        }
      }.begin();
    }
  }

  private Hook.@Nullable Exit savepoint(
      ThreadContext thread, @Nullable Object connection, @Nullable Object none) {
    return StatementRun.enter(
        rules, thread, connections.of(thread, connection), null, Sql.SAVEPOINT);
  }

  /** Hides the test query that some drivers run, and notices a lost connection. */
  private Hook.@Nullable Exit validate(
      ThreadContext thread, @Nullable Object connection, @Nullable Object none) {
    PhysicalConnection used = DriverCall.admit(thread, connections.known(thread, connection));
    if (used == null) {
      return null;
    }
    return new RoundTrip(thread, used) {
      @Override
      protected void went(Result result) {
        endIfClosed(physical);
      }
    }.begin();
  }

  private static void endIfClosed(PhysicalConnection physical) {
    if (physical.session.transaction() != null && physical.isClosed()) {
      physical.session.closed();
    }
  }

  private Hook.@Nullable Exit close(
      ThreadContext thread, @Nullable Object connection, @Nullable Object none) {
    PhysicalConnection physical = connections.known(thread, connection);
    if (physical == null) {
      return null;
    }
    RunningStatement running = physical.running();
    // A driver also closes its own connection, when it finds the server gone.
    if (running != null && !(thread.jdbc.inDriver && thread.jdbc.recent == physical)) {
      running.closedUnder = true;
    }
    if (DriverCall.admit(thread, physical) == null) {
      return null;
    }
    return new DriverCall(thread, physical) {
      @Override
      protected void ended(@Nullable Object result, @Nullable Throwable failure) {
        if (failure == null) {
          this.physical.session.closed();
        } else {
          // Some drivers refuse to close inside a transaction.
          endIfClosed(this.physical);
        }
      }
    }.begin();
  }
}
