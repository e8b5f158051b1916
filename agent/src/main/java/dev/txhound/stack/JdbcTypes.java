package dev.txhound.stack;

import java.lang.StackWalker.StackFrame;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.Set;

/** Recognises classes that implement JDBC, without needing the java.sql module. */
public final class JdbcTypes {
  private static final Set<String> IMPLEMENTED_BY_APPLICATIONS =
      Set.of("java.sql.SQLData", "java.sql.SQLType", "java.sql.DriverAction");

  private static final ClassValue<Set<String>> METHOD_NAMES =
      new ClassValue<>() {
        @Override
        protected Set<String> computeValue(Class<?> type) {
          Set<String> names = new HashSet<>();
          if (type.isInterface() && isJdbcName(type.getName())) {
            for (Method method : type.getDeclaredMethods()) {
              names.add(method.getName());
            }
          }
          // Tomcat's pool declares it in a class that implements nothing.
          if (Packages.isPool(type.getName())) {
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

  private JdbcTypes() {}

  private static boolean isJdbcName(String name) {
    return (name.startsWith("java.sql.")
            || name.startsWith("javax.sql.")
            || name.equals("javax.transaction.xa.XAResource"))
        && !IMPLEMENTED_BY_APPLICATIONS.contains(name);
  }

  /** Whether the frame is a method of the JDBC API, in a driver, a pool or a wrapper. */
  public static boolean isJdbcCall(StackFrame frame) {
    Set<String> names = METHOD_NAMES.get(frame.getDeclaringClass());
    return !names.isEmpty()
        && (names.contains(frame.getMethodName())
            || frame.getMethodName().equals(CallStack.REPLACED_METHOD));
  }
}
