package dev.txhound.analysis.stack;

import static java.util.Objects.requireNonNull;

import dev.txhound.analysis.stack.Opener.Trait;
import dev.txhound.support.Site;
import dev.txhound.support.library.Libraries;
import dev.txhound.support.library.Role;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Goes down a stack to the application method for which a transaction is being opened. */
final class OpenerSearch implements Predicate<Frame> {
  private final Origins origins;
  private final Proxies proxies;
  private final List<Frame> frames = new ArrayList<>();

  /** The frames of the application that were passed over as generated, and then its own. */
  private final List<StackTraceElement> candidates = new ArrayList<>(1);

  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private boolean passedProxy;
  private @Nullable Site proxied;

  OpenerSearch(Origins origins, Proxies proxies) {
    this.origins = origins;
    this.proxies = proxies;
  }

  /** True once it is found. */
  @Override
  public boolean test(Frame frame) {
    if (frame.isJdbcCall()) {
      // Drivers, pools and wrappers only pass the call on, whoever wrote them.
      frames.clear();
      candidates.clear();
      return false;
    }
    frames.add(frame);
    boolean own = frame.origin() == Origin.APPLICATION;
    boolean isHandler =
        own && !traits.contains(Trait.LACKS_PROXY) && origins.naming.isHandler(frame);
    if (isHandler || (own && origins.naming.isProxy(frame))) {
      candidates.add(frame.element());
    }
    if (origins.naming.isProxy(frame)) {
      proxied = proxies.siteOf(frame);
      passedProxy |= traits.remove(Trait.LACKS_PROXY) && proxied == null;
      return proxied != null;
    }
    note(Trait.CALLS_MANAGER, frame.has(Role.TRANSACTION_MANAGER));
    // An application's aspect may stand between the interceptor and the annotated method.
    note(Trait.LACKS_PROXY, frame.has(Role.TRANSACTION_INTERCEPTOR));
    return own && !traits.contains(Trait.LACKS_PROXY) && !isHandler;
  }

  private void note(Trait trait, boolean has) {
    if (has) {
      traits.add(trait);
    }
  }

  Opener result() {
    CallStack stack = new CallStack(frames, origins, origins.naming);
    Frame nearest = proxied != null ? frames.get(frames.size() - 1) : stack.siteFrame();
    Site site = proxied != null ? proxied : stack.site();
    if (nearest != null) {
      String type = proxied != null ? site.className() : nearest.className();
      candidates.add(new StackTraceElement(type, nearest.method(), site.file(), site.line()));
    }
    note(Trait.OWN, proxied != null || stack.hasApplicationFrame());
    note(Trait.SURELY_OWN, proxied != null || !isContainers(stack));
    note(Trait.TOOL, stack.hasAboveApplication(one -> one.has(Role.TOOL) || one.has(Role.POOL)));
    note(Trait.NEAREST_PROXY, proxied != null && !passedProxy);
    String called = null;
    for (Frame frame : proxied != null ? List.<Frame>of() : stack.aboveApplication()) {
      boolean isLibrarys = frame.origin() != Origin.JDK || origins.naming.isProxy(frame);
      called = isLibrarys ? frame.className() + "." + frame.method() : called;
    }
    return new Opener(site, formerSite(origins, candidates, site), called, traits);
  }

  /** For a line that is known to be the application's. */
  static Opener at(StackTraceElement line, Origins origins) {
    Site site = origins.naming.siteOf(line);
    return new Opener(
        site,
        formerSite(origins, List.of(line), site),
        null,
        EnumSet.of(Trait.OWN, Trait.SURELY_OWN));
  }

  private static Supplier<Site> formerSite(
      Origins origins, List<StackTraceElement> all, Site otherwise) {
    return () ->
        all.stream()
            .filter(one -> !origins.formerNaming().isProxy(new Frame(null, one, origins)))
            .findFirst()
            .map(origins.formerNaming()::siteOf)
            .orElse(otherwise);
  }

  /** Whether it has no frame of the application, or only ones that may be a container's. */
  private static boolean isContainers(CallStack stack) {
    return !stack.hasApplicationFrame()
        || (stack.origins.knowsApplication()
            && stack.frames().stream().noneMatch(frame -> stack.origins.isSurelyOwn(frame.type())));
  }

  /**
   * The first method of the application that a container has called. Null if there is none.
   *
   * @param behindInterceptor whether that must have been by an interceptor of transactions
   */
  static @Nullable Frame calledByContainer(CallStack stack, boolean behindInterceptor) {
    Frame outermost = null;
    Frame intercepted = null;
    for (Frame frame : isContainers(stack) ? List.<Frame>of() : stack.frames()) {
      if (stack.isApplication(frame) && !takesInvocation(frame, stack.origins.libraries)) {
        outermost = frame;
      } else if (frame.has(Role.TRANSACTION_INTERCEPTOR)) {
        intercepted = outermost;
      }
    }
    return behindInterceptor ? intercepted : outermost;
  }

  private static boolean takesInvocation(Frame frame, Libraries libraries) {
    String type = requireNonNull(frame.descriptor()).replace('/', '.');
    return type.startsWith("(L") && libraries.has(Role.INVOCATION, type.substring(2));
  }
}
