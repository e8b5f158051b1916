package dev.txhound.support;

import org.jspecify.annotations.Nullable;

/** A line of code. */
public final class Site {

  public static final Site UNKNOWN = new Site("unknown", "unknown", null, -1);

  /** Stands for all those that are past a limit. */
  public static final Site OTHERS = new Site("other", "sites", "past the limit", -1);

  private final String className;
  private final String method;
  private final String file;
  private final int line;
  private final String text;

  public Site(String className, String method, @Nullable String file, int line) {
    this.className = className;
    this.method = method;
    this.file = file == null ? "Unknown Source" : file;
    this.line = file == null ? 0 : Math.max(0, line);
    String position = this.line > 0 ? this.file + ":" + this.line : this.file;
    this.text = this.className + "." + this.method + "(" + position + ")";
  }

  /** The reverse of {@link #toString}. */
  public static Site parse(String text) {
    // In some languages, a method's name may have brackets of its own.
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
