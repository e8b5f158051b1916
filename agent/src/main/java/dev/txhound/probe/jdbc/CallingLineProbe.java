package dev.txhound.probe.jdbc;

import static dev.txhound.weave.HookPoint.beforeCallsOf;
import static dev.txhound.weave.HookPoint.inJdbcClasses;

import dev.txhound.probe.Hook;
import dev.txhound.probe.Hooks;
import dev.txhound.probe.ThreadContext;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Saves the stack walk where the application opens a transaction with a JDBC call of its own. The
 * calling line announces itself, and holds for as long as the method that it called runs.
 */
final class CallingLineProbe {
  private static final String SET_AUTO_COMMIT = "setAutoCommit(Z)";
  private static final String GET_CONNECTION = "getConnection()Ljava/sql/Connection;";

  private CallingLineProbe() {}

  static void declare(Hooks hooks) {
    List<String> executions = new ArrayList<>();
    for (String name : StatementProbe.EXECUTIONS) {
      executions.add(name + "()");
      executions.add(name + "(Ljava/lang/String;)");
    }
    Hook announce = CallingLineProbe::announce;
    hooks.add(beforeCallsOf("java/sql/Connection", SET_AUTO_COMMIT), announce);
    hooks.add(beforeCallsOf("DataSource", GET_CONNECTION), announce);
    for (String type : List.of("Statement", "PreparedStatement", "CallableStatement")) {
      hooks.add(beforeCallsOf("java/sql/" + type, executions.toArray(new String[0])), announce);
    }
    List<String> called = new ArrayList<>(executions);
    called.addAll(List.of(SET_AUTO_COMMIT, GET_CONNECTION));
    hooks.add(inJdbcClasses(called.toArray(new String[0])), CallingLineProbe::arrive);
  }

  private static Hook.@Nullable Exit announce(
      ThreadContext thread, @Nullable Object receiver, @Nullable Object line) {
    thread.jdbc.announcedReceiver = receiver;
    thread.jdbc.announcedLine = (String) line;
    return null;
  }

  private static Hook.@Nullable Exit arrive(
      ThreadContext thread, @Nullable Object receiver, @Nullable Object none) {
    Object announced = thread.jdbc.announcedReceiver;
    thread.jdbc.announcedReceiver = null;
    if (announced != receiver) {
      return null;
    }
    Hook.Exit exit = (result, failure) -> thread.worker.setCallingLine(null);
    thread.worker.setCallingLine(thread.jdbc.announcedLine);
    return exit;
  }
}
