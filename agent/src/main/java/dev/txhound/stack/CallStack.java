package dev.txhound.stack;

import static java.util.stream.Collectors.toList;

import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** A stack at one moment, nearest frame first, and the application's part in it. */
public final class CallStack {
  /** What Java 11 calls a method that was running while an attach changed it. */
  static final String REPLACED_METHOD = "throwNoSuchMethodError";

  private static final int MAX_LINES = 200;

  private static final ClassValue<Boolean> ACTS_FOR_ITSELF =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return Packages.isTool(type.getName()) || Packages.isPool(type.getName());
        }
      };

  private final List<StackFrame> frames;
  private final Origins origins;

  /** The owner of the nearest frame that is surely the application's; null if none is. */
  private final @Nullable String applicationRoot;

  CallStack(List<StackFrame> frames, Origins origins) {
    this.frames = frames;
    this.origins = origins;
    this.applicationRoot = findApplicationRoot(frames, origins);
  }

  private static @Nullable String findApplicationRoot(List<StackFrame> frames, Origins origins) {
    for (StackFrame frame : frames) {
      if (origins.of(frame.getDeclaringClass()) == Origin.APPLICATION) {
        return Packages.root(frame.getClassName());
      }
    }
    return null;
  }

  public List<StackFrame> frames() {
    return frames;
  }

  public Origin origin(StackFrame frame) {
    return origins.of(frame.getDeclaringClass());
  }

  public boolean isApplication(StackFrame frame) {
    Origin origin = origin(frame);
    boolean own =
        origin == Origin.APPLICATION
            || (origin == Origin.UNDECIDED
                && (applicationRoot == null
                    || applicationRoot.equals(Packages.root(frame.getClassName()))));
    return own && !Proxies.isProxy(frame.getDeclaringClass());
  }

  /** The frames that ran on behalf of the nearest application frame, or all if there is none. */
  public List<StackFrame> aboveApplication() {
    int nearest = 0;
    while (nearest < frames.size() && !isApplication(frames.get(nearest))) {
      nearest++;
    }
    return frames.subList(0, nearest);
  }

  /** Whether a tool or a pool is acting for itself. For a stack without its JDBC calls. */
  public boolean isToolsOwn() {
    for (StackFrame frame : aboveApplication()) {
      if (ACTS_FOR_ITSELF.get(frame.getDeclaringClass())) {
        return true;
      }
    }
    return false;
  }

  /** The part that called into JDBC, without the drivers, pools and wrappers above it. */
  public CallStack belowJdbcCalls() {
    int start = 0;
    for (int i = 0; i < frames.size(); i++) {
      start = JdbcTypes.isJdbcCall(frames.get(i)) ? i + 1 : start;
    }
    return new CallStack(frames.subList(start, frames.size()), origins);
  }

  /**
   * From the caller of this method on, past its overrides, bridges and spies. The opener always
   * stays.
   */
  public CallStack belowCallOf(String className, String method, Site opener) {
    int caller = 0;
    for (int i = 0; i < frames.size(); i++) {
      StackFrame frame = frames.get(i);
      if (frame.getMethodName().equals(method)
          && isOrImplements(frame.getDeclaringClass(), className)
          && !Site.of(frame).methodId().equals(opener.methodId())) {
        caller = i + 1;
      } else if (isApplication(frame)) {
        break;
      }
    }
    return new CallStack(frames.subList(caller, frames.size()), origins);
  }

  /** A worker's stack, as if the thread that handed it the work had called it. */
  public CallStack continuedBy(CallStack origin) {
    List<StackFrame> joined = new ArrayList<>(frames);
    joined.addAll(origin.frames);
    return new CallStack(joined, origins);
  }

  /** The nearest frame of the application, or failing that of a library. */
  public Site site() {
    int nearest = aboveApplication().size();
    if (nearest < frames.size()) {
      return Site.of(frames.get(nearest));
    }
    for (StackFrame frame : frames) {
      if (origin(frame) != Origin.JDK && origin(frame) != Origin.AGENT) {
        return Site.of(frame);
      }
    }
    return Site.UNKNOWN;
  }

  /** The application method that the opener called on the way here, if it is still running. */
  public @Nullable Site calledBy(Site opener) {
    StackFrame called = null;
    for (StackFrame frame : frames) {
      if (isApplication(frame) || Proxies.isProxy(frame.getDeclaringClass())) {
        if (runs(frame, opener)) {
          return called == null ? null : Site.of(called);
        }
        // Compiled for Java 8, a nested class reaches a private method through a numbered one.
        called =
            isApplication(frame) && !frame.getMethodName().startsWith("access$") ? frame : called;
      }
    }
    return null;
  }

  static boolean runs(StackFrame frame, Site opener) {
    return Site.enclosingMethod(frame.getMethodName()).equals(opener.method())
        && isOrImplements(frame.getDeclaringClass(), opener.className());
  }

  /** Behind a proxy, the opener is known by its interface or its base class. */
  private static boolean isOrImplements(@Nullable Class<?> type, String name) {
    if (type == null) {
      return false;
    }
    for (Class<?> implemented : type.getInterfaces()) {
      if (isOrImplements(implemented, name)) {
        return true;
      }
    }
    return type.getName().equals(name) || isOrImplements(type.getSuperclass(), name);
  }

  /** Whether any frame's class and method, without proxy suffix or lambda number, pass a test. */
  public boolean hasMethod(BiPredicate<String, String> test) {
    for (StackFrame frame : frames) {
      String type = Site.withoutProxySuffix(frame.getClassName());
      if (test.test(type, Site.enclosingMethod(frame.getMethodName()))) {
        return true;
      }
    }
    return false;
  }

  public boolean hasApplicationFrame() {
    return aboveApplication().size() < frames.size();
  }

  public List<StackTraceElement> elements() {
    return frames.stream().map(StackFrame::toStackTraceElement).collect(toList());
  }

  /** As in a stack trace, without the names of loaders and modules. */
  public static List<String> lines(List<StackTraceElement> frames) {
    return frames.stream()
        .limit(MAX_LINES)
        .map(
            f ->
                new StackTraceElement(
                        f.getClassName(),
                        f.getMethodName().equals(REPLACED_METHOD) ? "unknown" : f.getMethodName(),
                        f.getFileName(),
                        f.getLineNumber())
                    .toString()
                    // Findings keep their stacks, and have most lines in common.
                    .intern())
        .collect(toList());
  }
}
