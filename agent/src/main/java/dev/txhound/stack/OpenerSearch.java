package dev.txhound.stack;

import dev.txhound.library.Role;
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
  private boolean awaitsProxy;
  private boolean passedProxy;
  private boolean passedManager;
  private @Nullable Site proxied;

  /** The first frame of the application's that was passed over as generated. */
  private @Nullable StackFrame generated;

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
      return false;
    }
    frames.add(frame);
    boolean own = origins.of(type) == Origin.APPLICATION;
    boolean isProxy = origins.naming.isProxy(type);
    boolean isHandler = own && !awaitsProxy && origins.naming.isHandler(frame);
    if (generated == null
        && (isHandler || (own && isProxy && !origins.formerNaming().isProxy(type)))) {
      generated = frame;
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
    Site site = proxied != null ? proxied : stack.site();
    Opener opener = new Opener(site, formerSite(stack));
    opener.isApplication = proxied != null || stack.hasApplicationFrame();
    opener.isTool = stack.isToolsOwn();
    opener.isNearestProxy = proxied != null && !passedProxy;
    opener.callsManager = passedManager;
    return opener;
  }

  private Site formerSite(CallStack stack) {
    if (generated != null) {
      return origins.formerNaming().siteOf(generated);
    }
    if (proxied == null) {
      return stack.asFormerlyNamed().site();
    }
    String method = origins.formerNaming().methodOf(frames.get(frames.size() - 1)).getValue();
    return new Site(proxied.className(), method, proxied.file(), proxied.line());
  }
}
