package dev.txhound.instrument.probe.jdbc.call;

import static dev.txhound.instrument.weave.HookPoint.beforeCallsOf;
import static dev.txhound.instrument.weave.HookPoint.inJdbcClasses;
import static java.util.Objects.requireNonNull;

import dev.txhound.analysis.stack.CallingLines;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.watch.work.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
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

  private CallingLineProbe() {}

  public static void declare(Hooks hooks) {
    List<String> executions = new ArrayList<>();
    for (String name : StatementProbe.EXECUTIONS) {
      executions.add(name + "()");
      executions.add(name + "(Ljava/lang/String;)");
    }
    hooks.addUnguarded(
        beforeCallsOf("java/sql/Connection", SET_AUTO_COMMIT), new Announcement(true));
    announce(hooks, beforeCallsOf("DataSource", GET_CONNECTION));
    for (String type : List.of("Statement", "PreparedStatement", "CallableStatement")) {
      hooks.addUnguarded(
          beforeCallsOf("java/sql/" + type, executions.toArray(new String[0])), new OfStatement());
    }
    declareBeginnings(hooks);
    List<String> called = new ArrayList<>(executions);
    called.addAll(List.of(SET_AUTO_COMMIT, GET_CONNECTION));
    hooks.addUnguarded(inJdbcClasses(called.toArray(new String[0])), new Arrival());
  }

  /** As in JPA and JTA. Nothing on a later stack would show who has made such a call. */
  private static void declareBeginnings(Hooks hooks) {
    BiFunction<@Nullable Object, @Nullable Integer, @Nullable Object> begins =
        (receiver, line) -> {
          ThreadContext.current().jdbc.announceBeginning(receiver, requireNonNull(line));
          return null;
        };
    String[] names = new String[BEGINNINGS.length];
    for (int i = 0; i < names.length; i++) {
      names[i] = BEGINNINGS[i].substring(0, BEGINNINGS[i].indexOf('('));
    }
    for (String type : List.of("Transaction", "TransactionManager", "Session", "Factory")) {
      hooks.addUnguarded(beforeCallsOf(type, BEGINNINGS).whereClassHas(names), begins);
    }
  }

  /**
   * Takes a framework's methods that an announced line may call to begin a transaction. The line
   * holds until any of them returns, so they must include one that ends before any callback runs.
   */
  public static void begunIn(Hooks hooks, String type, String... methods) {
    hooks.addUnguarded(
        HookPoint.in(type, methods).ifPresent(),
        (receiver, none) -> {
          ThreadContext thread = ThreadContext.current();
          int line = thread.jdbc.takeBeginning(receiver);
          if (line != CallingLines.NONE) {
            thread.work.setBeginningLine(line);
          }
          return thread.work.beginningLine() == CallingLines.NONE
              ? null
              : thread.jdbc.forgetsBeginning();
        });
  }

  public static void announce(Hooks hooks, HookPoint<Object, Integer> calls) {
    hooks.addUnguarded(calls, new Announcement(false));
  }

  private static class Announcement
      implements BiFunction<@Nullable Object, @Nullable Integer, @Nullable Object> {
    private final boolean setsCommitMode;

    Announcement(boolean setsCommitMode) {
      this.setsCommitMode = setsCommitMode;
    }

    @Override
    public @Nullable Object apply(@Nullable Object receiver, @Nullable Integer line) {
      ThreadContext thread = ThreadContext.current();
      thread.jdbc.announce(receiver);
      thread.work.announce(requireNonNull(line), setsCommitMode);
      return null;
    }
  }

  /** Inside a transaction, a statement seldom opens another, and a walk finds one that does. */
  private static final class OfStatement extends Announcement {
    OfStatement() {
      super(false);
    }

    @Override
    public @Nullable Object apply(@Nullable Object receiver, @Nullable Integer line) {
      Work work = ThreadContext.current().work;
      if (work.isInTransaction()) {
        work.setInAnnouncedCall(false);
        return null;
      }
      return super.apply(receiver, line);
    }
  }

  /** The line that announced the call which this receiver has just been given, if any did. */
  public static int take(ThreadContext thread, @Nullable Object receiver) {
    return thread.jdbc.takeAnnouncement(receiver) ? thread.work.announcedLine() : CallingLines.NONE;
  }

  private static final class Arrival
      implements BiFunction<@Nullable Object, @Nullable Object, @Nullable Object> {
    @Override
    public @Nullable Object apply(@Nullable Object receiver, @Nullable Object none) {
      ThreadContext thread = ThreadContext.current();
      if (take(thread, receiver) == CallingLines.NONE) {
        return null;
      }
      thread.work.setInAnnouncedCall(true);
      return thread.jdbc.forgetsLine();
    }
  }
}
