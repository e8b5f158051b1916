package dev.txhound.analysis.stack;

import dev.txhound.support.Site;
import java.lang.StackWalker.StackFrame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Who took a connection or opened a transaction. */
public final class Opener {
  public final Site site;

  /** The frames of the application that were passed over as generated, and then its own. */
  private final List<StackTraceElement> candidates;

  private final Origins origins;

  /** False if the stack has no code of the application, so that the site is a library's. */
  public final boolean isApplication;

  /** The same where the site may also be an unknown container's. */
  public final boolean isSurelyApplication;

  /** True if a migration tool, a batch reader or a pool did it for its own ends. */
  public final boolean isTool;

  /** True if it is the method for which the nearest transactional proxy was called. */
  public final boolean isNearestProxy;

  /** True if an interceptor did it for a method that is not on the stack, as on another thread. */
  public final boolean lacksProxy;

  /** True if it called a transaction manager, and was not called by one. */
  public final boolean callsManager;

  /** The library's class and method that it called, if it called one. */
  public final @Nullable String called;

  /** A line that is known to be the application's. */
  Opener(StackTraceElement line, Origins origins) {
    this.site = origins.naming.siteOf(line);
    this.candidates = List.of(line);
    this.origins = origins;
    this.isApplication = true;
    this.isSurelyApplication = true;
    this.isTool = false;
    this.isNearestProxy = false;
    this.lacksProxy = false;
    this.callsManager = false;
    this.called = null;
  }

  Opener(
      Site site,
      List<StackTraceElement> candidates,
      OpenerSearch search,
      CallStack stack,
      Origins origins) {
    this.site = site;
    this.candidates = candidates;
    this.origins = origins;
    this.isApplication = search.endedAtProxy() || stack.hasApplicationFrame();
    this.isSurelyApplication = search.endedAtProxy() || !stack.isContainers();
    this.isTool = stack.isToolsOwn();
    this.isNearestProxy = search.endedAtProxy() && !search.passedProxy;
    this.lacksProxy = search.awaitsProxy;
    this.callsManager = search.passedManager;
    this.called = search.endedAtProxy() ? null : calledIn(stack, origins);
  }

  private static @Nullable String calledIn(CallStack stack, Origins origins) {
    String called = null;
    for (StackFrame frame : stack.aboveApplication()) {
      Class<?> type = frame.getDeclaringClass();
      if (origins.of(type) != Origin.AGENT
          && (origins.of(type) != Origin.JDK || origins.naming.isProxy(type))) {
        called = frame.getClassName() + "." + frame.getMethodName();
      }
    }
    return called;
  }

  /** What the first baselines called it. */
  public Site formerSite() {
    Naming former = origins.formerNaming();
    for (StackTraceElement frame : candidates) {
      if (!former.isProxy(frame)) {
        return former.siteOf(frame);
      }
    }
    return site;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof Opener
            && site.toString().equals(((Opener) other).site.toString())
            && isTool == ((Opener) other).isTool);
  }

  @Override
  public int hashCode() {
    return site.toString().hashCode();
  }
}
