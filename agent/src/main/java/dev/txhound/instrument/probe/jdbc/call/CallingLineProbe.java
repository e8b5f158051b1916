package dev.txhound.instrument.probe.jdbc.call;

import static dev.txhound.instrument.weave.HookPoint.beforeCallsOf;
import static dev.txhound.instrument.weave.HookPoint.inJdbcClasses;
import static java.util.Objects.requireNonNull;

import dev.txhound.analysis.stack.CallingLines;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.RawHook;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.watch.track.CallingLine;
import dev.txhound.watch.work.Work;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Saves the stack walk where the application opens a transaction with a JDBC call of its own. The
 * calling line announces itself, and holds for as long as the method that it called runs.
 */
public final class CallingLineProbe {
  private static final String SET_AUTO_COMMIT = "setAutoCommit(Z)";
  private static final String GET_CONNECTION = "getConnection()Ljava/sql/Connection;";

  private static final String[] BEGINNINGS = {
    "begin()",
    "beginTransaction()",
    "inTransaction(Ljava/util/function/Consumer;)",
    "fromTransaction(Ljava/util/function/Function;)",
    "runInTransaction(Ljava/util/function/Consumer;)",
    "callInTransaction(Ljava/util/function/Function;)"
  };

  private static final RawHook DEPARTURE = new Departure();

  private CallingLineProbe() {}

  public static void declare(Hooks hooks) {
    List<String> executions = new ArrayList<>();
    for (String name : StatementProbe.EXECUTIONS) {
      executions.add(name + "()");
      executions.add(name + "(Ljava/lang/String;)");
    }
    hooks.addUnguarded(
        beforeCallsOf("java/sql/Connection", SET_AUTO_COMMIT),
        new Announcement(CallingLine.COMMIT_MODE, false));
    announce(hooks, beforeCallsOf("DataSource", GET_CONNECTION));
    for (String type : List.of("Statement", "PreparedStatement", "CallableStatement")) {
      hooks.addUnguarded(
          beforeCallsOf("java/sql/" + type, executions.toArray(new String[0])),
          new Announcement(CallingLine.JDBC, true));
    }
    declareBeginnings(hooks);
    List<String> called = new ArrayList<>(executions);
    called.addAll(List.of(SET_AUTO_COMMIT, GET_CONNECTION));
    hooks.addUnguarded(inJdbcClasses(called.toArray(new String[0])), new Arrival(false));
  }

  /** As in JPA and JTA. Nothing on a later stack would show who has made such a call. */
  private static void declareBeginnings(Hooks hooks) {
    String[] names = new String[BEGINNINGS.length];
    for (int i = 0; i < names.length; i++) {
      names[i] = BEGINNINGS[i].substring(0, BEGINNINGS[i].indexOf('('));
    }
    for (String type : List.of("Transaction", "TransactionManager", "Session", "Factory")) {
      hooks.addUnguarded(
          beforeCallsOf(type, BEGINNINGS).whereClassHas(names),
          new Announcement(CallingLine.BEGINNING, false));
    }
  }

  /**
   * Takes a framework's methods that an announced line may call to begin a transaction. The line
   * holds until any of them returns, so they must include one that ends before any callback runs.
   */
  public static void begunIn(Hooks hooks, String type, String... methods) {
    hooks.addUnguarded(HookPoint.in(type, methods).ifPresent(), new Arrival(true));
  }

  public static void announce(Hooks hooks, HookPoint<Object, Integer> calls) {
    hooks.addUnguarded(calls, new Announcement(CallingLine.JDBC, false));
  }

  private static final class Announcement implements RawHook {
    private final int call;
    private final boolean isStatement;

    Announcement(int call, boolean isStatement) {
      this.call = call;
      this.isStatement = isStatement;
    }

    @Override
    public @Nullable Object apply(@Nullable Object receiver, @Nullable Object line) {
      Work work = ThreadContext.current().work();
      // Inside a transaction, a statement seldom opens another, and a walk finds one that does.
      Object target = isStatement && work.isInTransaction() ? null : receiver;
      boolean isAny = call == CallingLine.BEGINNING && target instanceof Proxy;
      work.line.announce((Integer) requireNonNull(line), call, isAny ? CallingLine.ANY : target);
      return null;
    }
  }

  private static final class Arrival implements RawHook {
    private final boolean begins;

    Arrival(boolean begins) {
      this.begins = begins;
    }

    @Override
    public @Nullable Object apply(@Nullable Object receiver, @Nullable Object none) {
      ThreadContext thread = ThreadContext.current();
      CallingLine line = thread.work().line;
      if (line.take(receiver, begins) == CallingLines.NONE
          && !(begins && line.beginning() != CallingLines.NONE)) {
        return null;
      }
      line.setRunning(true);
      thread.enteredCall();
      return DEPARTURE;
    }
  }

  private static final class Departure implements RawHook {
    @Override
    public @Nullable Object apply(@Nullable Object result, @Nullable Object failure) {
      ThreadContext thread = ThreadContext.current();
      thread.work().line.setRunning(false);
      thread.leftCall();
      return null;
    }
  }
}
