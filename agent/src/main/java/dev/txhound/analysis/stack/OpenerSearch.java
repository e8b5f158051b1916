package dev.txhound.analysis.stack;

import dev.txhound.support.Site;
import dev.txhound.support.library.Role;
import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Goes down a stack to the application method for which a transaction is being opened. */
final class OpenerSearch implements Predicate<StackFrame> {
  private final Origins origins;
  private final Proxies proxies;
  private final List<StackFrame> frames = new ArrayList<>();
  boolean awaitsProxy;
  boolean passedProxy;
  boolean passedManager;
  private @Nullable Site proxied;

  private final List<StackFrame> generated = new ArrayList<>(0);

  OpenerSearch(Origins origins, Proxies proxies) {
    this.origins = origins;
    this.proxies = proxies;
  }

  /** True once it is found. */
  @Override
  public boolean test(StackFrame frame) {
    Class<?> type = frame.getDeclaringClass();
    if (origins.isJdbcCall(frame)) {
      // Drivers, pools and wrappers only pass the call on, whoever wrote them.
      frames.clear();
      generated.clear();
      return false;
    }
    frames.add(frame);
    boolean own = origins.of(type) == Origin.APPLICATION;
    boolean isProxy = origins.naming.isProxy(type);
    boolean isHandler = own && !awaitsProxy && origins.naming.isHandler(frame);
    if (isHandler || (own && isProxy)) {
      generated.add(frame);
    }
    if (isProxy) {
      proxied = proxies.siteOf(frame);
      passedProxy |= awaitsProxy && proxied == null;
      awaitsProxy = false;
      return proxied != null;
    }
    passedManager |= origins.libraries.has(Role.TRANSACTION_MANAGER, type);
    // An application's aspect may stand between the interceptor and the annotated method.
    awaitsProxy |= origins.libraries.has(Role.TRANSACTION_INTERCEPTOR, type);
    return own && !awaitsProxy && !isHandler;
  }

  Opener result() {
    CallStack stack = new CallStack(frames, origins);
    List<StackTraceElement> candidates = new ArrayList<>(generated.size() + 1);
    for (StackFrame frame : generated) {
      candidates.add(frame.toStackTraceElement());
    }
    StackFrame nearest = proxied != null ? frames.get(frames.size() - 1) : stack.siteFrame();
    Site site =
        proxied != null ? proxied : nearest == null ? Site.UNKNOWN : origins.naming.siteOf(nearest);
    if (nearest != null) {
      candidates.add(
          new StackTraceElement(
              proxied != null ? site.className() : nearest.getClassName(),
              nearest.getMethodName(),
              site.file(),
              site.line()));
    }
    return new Opener(site, candidates, this, stack, origins);
  }

  boolean endedAtProxy() {
    return proxied != null;
  }
}
