package dev.txhound.analysis.stack;

import static java.util.stream.Collectors.toList;

import dev.txhound.support.Site;
import dev.txhound.support.library.Packages;
import dev.txhound.support.library.Role;
import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** A stack at one moment, nearest frame first, and the application's part in it. */
public final class CallStack implements Frames {
  /** What Java 11 calls a method that was running while an attach changed it. */
  static final String REPLACED_METHOD = "throwNoSuchMethodError";

  private static final int MAX_LINES = 200;

  private final List<StackFrame> frames;
  private final Origins origins;
  private final Naming naming;

  /** The owner whose frames are the application's, though in a jar; null if anybody's may be. */
  private final @Nullable String applicationRoot;

  /** Null until it is asked for. */
  private volatile @Nullable Callers callers;

  CallStack(List<StackFrame> frames, Origins origins) {
    this(frames, origins, origins.naming);
  }

  private CallStack(List<StackFrame> frames, Origins origins, Naming naming) {
    this.naming = naming;
    this.frames = frames;
    this.origins = origins;
    this.applicationRoot = findApplicationRoot(frames, origins);
  }

  private static @Nullable String findApplicationRoot(List<StackFrame> frames, Origins origins) {
    String ofJar = null;
    String lastResort = null;
    for (StackFrame frame : frames) {
      Class<?> type = frame.getDeclaringClass();
      Origin origin = origins.of(type);
      if (origin == Origin.APPLICATION) {
        // A patched class of a library says nothing of the application's jars.
        if (!origins.libraries.isLibrary(type.getName())) {
          return Packages.root(type.getName());
        }
        lastResort = Packages.root(type.getName());
      } else if (origin == Origin.UNDECIDED && ofJar == null) {
        ofJar = origins.isSurelyOwn(type) ? Packages.root(type.getName()) : null;
        // A program with plug-ins looks like a launcher too.
        lastResort =
            lastResort == null && origins.isLaunchers(type.getName())
                ? Packages.root(type.getName())
                : lastResort;
      }
    }
    return ofJar != null ? ofJar : lastResort;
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
    return own && !naming.isProxy(frame.getDeclaringClass()) && !onlyPassesOn(frame);
  }

  /** An invocation handler that calls the very method for which its proxy was called. */
  private boolean onlyPassesOn(StackFrame frame) {
    int position = naming.isHandler(frame) ? frames.indexOf(frame) : 0;
    return position > 0
        && position + 1 < frames.size()
        && frames
            .get(position - 1)
            .getMethodName()
            .equals(frames.get(position + 1).getMethodName());
  }

  @Override
  public CallStack asFormerlyNamed() {
    return new CallStack(frames, origins, origins.formerNaming());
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
      Class<?> type = frame.getDeclaringClass();
      if (origins.libraries.has(Role.TOOL, type) || origins.libraries.has(Role.POOL, type)) {
        return true;
      }
    }
    return false;
  }

  /** The part that called into JDBC, without the drivers, pools and wrappers above it. */
  public CallStack belowJdbcCalls() {
    int start = 0;
    for (int i = 0; i < frames.size(); i++) {
      start = origins.isJdbcCall(frames.get(i)) ? i + 1 : start;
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
          && !naming.siteOf(frame).methodId().equals(opener.methodId())) {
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

  @Override
  public Site site() {
    StackFrame frame = siteFrame();
    return frame == null ? Site.UNKNOWN : naming.siteOf(frame);
  }

  @Nullable StackFrame siteFrame() {
    int nearest = aboveApplication().size();
    if (nearest < frames.size()) {
      return frames.get(nearest);
    }
    for (StackFrame frame : frames) {
      if (origin(frame) != Origin.JDK && origin(frame) != Origin.AGENT) {
        return frame;
      }
    }
    return null;
  }

  @Override
  public @Nullable Site calledBy(Site opener) {
    StackFrame called = null;
    for (StackFrame frame : frames) {
      if (isApplication(frame) || naming.isProxy(frame.getDeclaringClass())) {
        if (runs(frame, opener)) {
          return called == null ? null : naming.siteOf(called);
        }
        // Compiled for Java 8, a nested class reaches a private method through a numbered one.
        called =
            isApplication(frame) && !frame.getMethodName().startsWith("access$") ? frame : called;
      }
    }
    return null;
  }

  private boolean runs(StackFrame frame, Site opener) {
    Map.Entry<String, String> written = naming.methodOf(frame);
    return written.getValue().equals(opener.method())
        && (written.getKey().equals(opener.className())
            || isOrImplements(frame.getDeclaringClass(), opener.className()));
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

  @Override
  public String entry() {
    List<StackFrame> called = aboveApplication();
    return site() + (called.isEmpty() ? "" : called.get(called.size() - 1).getClassName());
  }

  @Override
  public boolean hasMethod(BiPredicate<String, String> test) {
    for (StackFrame frame : frames) {
      Map.Entry<String, String> written = naming.methodOf(frame);
      if (test.test(written.getKey(), written.getValue())) {
        return true;
      }
    }
    return false;
  }

  /** What a library on this stack gives as the reason for a connection to be out. */
  public @Nullable String hint() {
    for (StackFrame frame : frames) {
      String hint = origins.libraries.hintFor(frame.getClassName(), frame.getMethodName());
      if (hint != null) {
        return hint;
      }
    }
    return null;
  }

  /** Whether it has no frame of the application, or only ones that may be a container's. */
  boolean isContainers() {
    return !hasApplicationFrame()
        || (origins.knowsApplication()
            && frames.stream().noneMatch(frame -> origins.isSurelyOwn(frame.getDeclaringClass())));
  }

  /**
   * The first method of the application that a container has called. Null if there is none.
   *
   * @param behindInterceptor whether that must have been by an interceptor of transactions
   */
  @Nullable StackFrame calledByContainer(boolean behindInterceptor) {
    StackFrame outermost = null;
    StackFrame intercepted = null;
    for (StackFrame frame : isContainers() ? List.<StackFrame>of() : frames) {
      if (isApplication(frame) && !isInterceptor(frame)) {
        outermost = frame;
      } else if (origins.libraries.has(Role.TRANSACTION_INTERCEPTOR, frame.getDeclaringClass())) {
        intercepted = outermost;
      }
    }
    return behindInterceptor ? intercepted : outermost;
  }

  private boolean isInterceptor(StackFrame frame) {
    String parameters = frame.getDescriptor();
    return parameters.startsWith("(L")
        && origins.libraries.has(Role.INVOCATION, parameters.substring(2).replace('/', '.'));
  }

  public boolean hasApplicationFrame() {
    return aboveApplication().size() < frames.size();
  }

  @Override
  public Site siteOf(StackTraceElement frame) {
    return naming.siteOf(frame);
  }

  @Override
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

  @Override
  public Callers callers() {
    Callers known = callers;
    if (known == null) {
      List<Callers.Caller> all = new ArrayList<>(frames.size());
      for (StackFrame frame : frames) {
        all.add(new Callers.Caller(frame, isApplication(frame)));
      }
      known = new Callers(all, origins);
      callers = known;
    }
    return known;
  }
}
