package dev.txhound.stack;

import static java.util.Objects.requireNonNull;

import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Walks the current thread's stack. */
public final class Stacks {
  private static final StackWalker WALKER =
      StackWalker.getInstance(Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE), 32);
  private static final String SPRING_INTERCEPTOR =
      "org.springframework.transaction.interceptor.TransactionInterceptor";

  private static final String SPRING_MANAGER =
      "org.springframework.transaction.support.AbstractPlatformTransactionManager";

  private final Origins origins;
  private final Proxies proxies;

  public Stacks(Origins origins) {
    this.origins = origins;
    this.proxies = new Proxies(origins);
  }

  public Origins origins() {
    return origins;
  }

  public Snapshot snapshot(StackTraceElement[] frames) {
    return new Snapshot(List.of(frames), origins).below(Origins.BRIDGE::equals);
  }

  /** The whole stack beneath the agent's own frames. */
  public CallStack capture() {
    return requireNonNull(capture(frame -> false));
  }

  /** The same, or null as soon as a frame passes the test. */
  public @Nullable CallStack capture(Predicate<StackFrame> stop) {
    return capture(stop, null, part -> false);
  }

  /** The same, but it ends at the opener's frame if the part down to there is enough. */
  public @Nullable CallStack capture(
      Predicate<StackFrame> stop, @Nullable Site opener, Predicate<CallStack> isEnough) {
    Capture capture = new Capture(stop, opener, isEnough);
    boolean unused = WALKER.walk(stream -> stream.anyMatch(capture));
    return capture.stopped ? null : new CallStack(capture.frames, origins);
  }

  private final class Capture implements Predicate<StackFrame> {
    private final List<StackFrame> frames = new ArrayList<>();
    private final Predicate<StackFrame> stop;
    private final Predicate<CallStack> isEnough;
    private @Nullable Site opener;
    private boolean stopped;

    Capture(Predicate<StackFrame> stop, @Nullable Site opener, Predicate<CallStack> isEnough) {
      this.stop = stop;
      this.opener = opener;
      this.isEnough = isEnough;
    }

    @Override
    public boolean test(StackFrame frame) {
      Origin origin = origins.of(frame.getDeclaringClass());
      if (origin == Origin.AGENT) {
        return false;
      }
      frames.add(frame);
      stopped = stop.test(frame);
      if (stopped
          || opener == null
          || origin != Origin.APPLICATION
          || Proxies.isProxy(frame.getDeclaringClass())
          || !CallStack.runs(frame, opener)) {
        return stopped;
      }
      opener = null;
      return isEnough.test(new CallStack(frames, origins));
    }
  }

  /** The application method on whose behalf a transaction is being opened. Walks no further. */
  public Opener opener() {
    OpenerSearch search = new OpenerSearch();
    boolean unused = WALKER.walk(stream -> stream.anyMatch(search));
    return search.result();
  }

  private final class OpenerSearch implements Predicate<StackFrame> {
    private final List<StackFrame> frames = new ArrayList<>();
    private boolean awaitsProxy;
    private boolean passedProxy;
    private boolean passedManager;
    private @Nullable Site proxied;

    @Override
    public boolean test(StackFrame frame) {
      Class<?> type = frame.getDeclaringClass();
      if (JdbcTypes.isJdbcCall(frame)) {
        // Drivers, pools and wrappers only pass the call on, whoever wrote them.
        frames.clear();
        return false;
      }
      if (Proxies.isProxy(type)) {
        proxied = proxies.siteOf(frame);
        passedProxy |= awaitsProxy && proxied == null;
        awaitsProxy = false;
        return proxied != null;
      }
      frames.add(frame);
      passedManager |= type.getName().equals(SPRING_MANAGER);
      // An application's aspect may stand between the interceptor and the annotated method.
      awaitsProxy |= type.getName().equals(SPRING_INTERCEPTOR);
      return !awaitsProxy && origins.of(type) == Origin.APPLICATION;
    }

    Opener result() {
      CallStack stack = new CallStack(frames, origins);
      return new Opener(
          proxied != null ? proxied : stack.site(),
          stack.isToolsOwn(),
          proxied != null && !passedProxy,
          passedManager);
    }
  }
}
