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

  /** Stands for all those that are past a limit. */
  public static final Site OTHERS = new Site("other", "sites", "past the limit", -1);

  private final String className;
  private final String method;
  private final String file;
  private final int line;
  private final String text;

  public Site(String className, String method, @Nullable String file, int line) {
    this.className = withoutProxySuffix(className);
    this.method = enclosingMethod(method);
    this.file = file == null ? "Unknown Source" : file;
    this.line = file == null ? 0 : Math.max(0, line);
    String position = this.line > 0 ? this.file + ":" + this.line : this.file;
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
    // A Kotlin method's name may have brackets of its own.
    int bracket = text.lastIndexOf('(');
    int dot = text.lastIndexOf('.', bracket);
    if (dot < 0 || !text.endsWith(")")) {
      return UNKNOWN;
    }
    String position = text.substring(bracket + 1, text.length() - 1);
    int colon = position.lastIndexOf(':');
    boolean hasLine = colon > 0 && position.substring(colon + 1).matches("\\d{1,9}");
    return new Site(
        text.substring(0, dot),
        text.substring(dot + 1, bracket),
        hasLine ? position.substring(0, colon) : position,
        hasLine ? Integer.parseInt(position.substring(colon + 1)) : -1);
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

  /** The source file's name, without its folder. */
  public String file() {
    return file;
  }

  /** Zero if unknown. */
  public int line() {
    return line;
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

  public StackTraceElement toElement() {
    return new StackTraceElement(className, method, file, line > 0 ? line : -1);
  }

  @Override
  public String toString() {
    return text;
  }
}
