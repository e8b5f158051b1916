package dev.txhound.analysis.stack;

import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.support.library.Libraries;
import dev.txhound.support.library.Role;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.Set;

/** Recognises classes that implement JDBC, without needing the java.sql module. */
public final class JdbcTypes {
  private static final Set<String> IMPLEMENTED_BY_APPLICATIONS =
      Set.of("java.sql.SQLData", "java.sql.SQLType", "java.sql.DriverAction");

  private final Libraries libraries;

  private final ClassValue<Set<String>> methodNames =
      new ClassValue<>() {
        @Override
        protected Set<String> computeValue(Class<?> type) {
          Set<String> names = new HashSet<>();
          if (type.isInterface() && isJdbcName(type.getName())) {
            for (Method method : type.getDeclaredMethods()) {
              names.add(method.getName());
            }
          }
          // Some pools declare it in a class that implements nothing.
          if (libraries.has(Role.POOL, type)) {
            names.add("getConnection");
          }
          for (Class<?> implemented : type.getInterfaces()) {
            names.addAll(get(implemented));
          }
          if (type.getSuperclass() != null) {
            names.addAll(get(type.getSuperclass()));
          }
          return names.isEmpty() ? Set.of() : names;
        }
      };

  JdbcTypes(Libraries libraries) {
    this.libraries = libraries;
  }

  private static boolean isJdbcName(String name) {
    return (name.startsWith("java.sql.")
            || name.startsWith("javax.sql.")
            || name.equals("javax.transaction.xa.XAResource"))
        && !IMPLEMENTED_BY_APPLICATIONS.contains(name);
  }

  boolean isJdbcCall(Frame frame) {
    Set<String> names = methodNames.get(frame.type());
    return !names.isEmpty()
        && (names.contains(frame.method()) || frame.method().equals(CallStack.REPLACED_METHOD));
  }
}
