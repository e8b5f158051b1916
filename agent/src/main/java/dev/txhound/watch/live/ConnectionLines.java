package dev.txhound.watch.live;

import static java.util.stream.Collectors.toList;

import dev.txhound.analysis.classfile.Body;
import dev.txhound.analysis.classfile.Call;
import dev.txhound.analysis.classfile.ClassFiles;
import dev.txhound.analysis.classfile.MethodInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads from class files on which lines a method has got a connection and not yet closed it. */
final class ConnectionLines {
  /** By class and name, the overloads of each method that gets a connection. */
  private final Map<String, List<Body>> methods = new HashMap<>();

  void read(Class<?> type) {
    for (MethodInfo method : ClassFiles.methodsOf(type)) {
      methods
          .computeIfAbsent(type.getName() + "." + method.name, first -> new ArrayList<>())
          .add(method.body());
    }
    methods
        .values()
        .removeIf(
            all ->
                all.stream().flatMap(body -> body.calls.stream()).noneMatch(ConnectionLines::gets));
  }

  /**
   * The line on which a frame got the connection that it still has, or null. A frame without a line
   * may have any of its method's.
   */
  @Nullable StackTraceElement borrowOf(StackTraceElement frame) {
    int line = frame.getLineNumber() < 0 ? Integer.MAX_VALUE : frame.getLineNumber();
    List<Call> earlier =
        methods.getOrDefault(frame.getClassName() + "." + frame.getMethodName(), List.of()).stream()
            .filter(body -> body.firstLine <= line)
            .max(Comparator.comparingInt(body -> body.firstLine))
            .stream()
            .flatMap(body -> body.calls.stream())
            .filter(call -> call.line < line)
            .collect(toList());
    int got =
        earlier.stream().filter(ConnectionLines::gets).mapToInt(call -> call.line).max().orElse(0);
    boolean isClosed =
        line < Integer.MAX_VALUE
            && earlier.stream().anyMatch(call -> call.line > got && closes(call));
    return got == 0 || isClosed
        ? null
        : new StackTraceElement(
            frame.getClassName(), frame.getMethodName(), frame.getFileName(), got);
  }

  private static boolean gets(Call call) {
    return call.descriptor.endsWith(")Ljava/sql/Connection;");
  }

  private static boolean closes(Call call) {
    return call.owner.equals("java.sql.Connection")
        ? call.name.equals("close")
        : call.name.matches("close.*|release.*")
            && call.descriptor.startsWith("(Ljava/sql/Connection;");
  }
}
