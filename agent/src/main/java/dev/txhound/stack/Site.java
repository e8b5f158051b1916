package dev.txhound.stack;

import java.lang.StackWalker.StackFrame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A line of code, named as its author wrote it: no lambda number and no proxy suffix. */
public final class Site {

  private static final List<String> PROXY_MARKERS =
      List.of(
          "$$",
          "$HibernateProxy",
          "$MockitoMock$",
          "$ByteBuddy$",
          "$Proxy$",
          "_Subclass",
          "_ClientProxy");

  public static final Site UNKNOWN = new Site("unknown", "unknown", null, -1);

  private final String className;
  private final String method;
  private final String text;

  public Site(String className, String method, @Nullable String file, int line) {
    this.className = withoutProxySuffix(className);
    this.method = enclosingMethod(method);
    String position = file == null ? "Unknown Source" : line > 0 ? file + ":" + line : file;
    this.text = this.className + "." + this.method + "(" + position + ")";
  }

  static Site of(StackFrame frame) {
    return new Site(
        frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber());
  }

  public static Site of(StackTraceElement frame) {
    return new Site(
        frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber());
  }

  /** The reverse of {@link #toString}. */
  public static Site parse(String text) {
    int bracket = text.indexOf('(');
    int dot = text.lastIndexOf('.', bracket);
    String position = text.substring(bracket + 1, text.length() - 1);
    return new Site(text.substring(0, dot), text.substring(dot + 1, bracket), position, -1);
  }

  static String withoutProxySuffix(String className) {
    for (String marker : PROXY_MARKERS) {
      int found = className.indexOf(marker);
      // Kotlin and Scala put "$$" into the names of ordinary closures too.
      if (found > 0
          && !className.startsWith("$$inlined", found)
          && !className.startsWith("$$anon", found)) {
        return className.substring(0, found);
      }
    }
    return className;
  }

  /** The method in whose source a lambda of Java, Scala or Kotlin stands. */
  static String enclosingMethod(String method) {
    int start = method.startsWith("lambda$") ? 7 : method.startsWith("$anonfun$") ? 9 : 0;
    int end = start == 0 ? method.indexOf("$lambda") : method.indexOf('$', start);
    if (end <= start) {
      return method;
    }
    String name = method.substring(start, end);
    return name.equals("new") ? "<init>" : name.equals("static") ? "<clinit>" : name;
  }

  public String className() {
    return className;
  }

  public String method() {
    return method;
  }

  /** What identifies the method across builds. Anonymous classes lose their numbers. */
  public String methodId() {
    StringBuilder id = new StringBuilder();
    for (int i = 0; i < className.length(); i++) {
      char c = className.charAt(i);
      if (!Character.isDigit(c) || id.length() == 0 || id.charAt(id.length() - 1) != '$') {
        id.append(c);
      }
    }
    return id.append('.').append(method).toString();
  }

  @Override
  public String toString() {
    return text;
  }
}
