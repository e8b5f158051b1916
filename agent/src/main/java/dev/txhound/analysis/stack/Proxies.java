package dev.txhound.analysis.stack;

import static java.util.Objects.requireNonNull;

import dev.txhound.analysis.classfile.ClassFiles;
import dev.txhound.analysis.classfile.MethodInfo;
import dev.txhound.support.Site;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the method in the source that a generated proxy's frame stands for. */
public final class Proxies {

  private final Origins origins;

  private final ClassValue<Map<String, Optional<Site>>> sites =
      new ClassValue<>() {
        @Override
        protected Map<String, Optional<Site>> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  Proxies(Origins origins) {
    this.origins = origins;
  }

  /** Null unless the frame's proxy stands for a type of the application. */
  @Nullable Site siteOf(Frame frame) {
    return siteOf(
        frame.type(),
        origins.naming.methodOf(frame).getValue(),
        requireNonNull(frame.descriptor()));
  }

  @Nullable Site siteOf(Class<?> proxy, String method, String descriptor) {
    return remembered(proxy, method + descriptor, () -> find(proxy, method, descriptor));
  }

  /** The site that a proxy of this frame's method would stand for. */
  Site beginningOf(Frame frame) {
    Class<?> type = frame.type();
    Site running = origins.naming.siteOf(frame.element());
    Site first =
        remembered(
            type,
            frame.method() + requireNonNull(frame.descriptor()),
            () -> declaration(type, frame.method(), requireNonNull(frame.descriptor())));
    return first != null && first.methodId().equals(running.methodId()) ? first : running;
  }

  private @Nullable Site remembered(Class<?> type, String method, Supplier<@Nullable Site> search) {
    Map<String, Optional<Site>> known = sites.get(type);
    Optional<Site> site = known.get(method);
    if (site == null) {
      site = Optional.ofNullable(search.get());
      known.put(method, site);
    }
    return site.orElse(null);
  }

  private @Nullable Site find(Class<?> proxy, String method, String descriptor) {

    Site fallback = null;
    // A subclass's other interfaces are its generator's markers.
    boolean isSubclass = proxy.getSuperclass() != Object.class && !Proxy.isProxyClass(proxy);
    for (Class<?> first :
        isSubclass ? new Class<?>[] {proxy.getSuperclass()} : proxy.getInterfaces()) {
      for (Class<?> type = first; type != null && mayBeOwn(type); type = type.getSuperclass()) {
        if (origins.naming.isProxy(type)) {
          continue;
        }
        Site declared = declaration(type, method, descriptor);
        if (declared.method().equals(method)) {
          return declared;
        }
        if (fallback == null) {
          // Inherited from a library, as a repository's save is.
          fallback = new Site(type.getName(), method, type.getSimpleName() + ".java", -1);
        }
      }
    }
    return fallback;
  }

  private boolean mayBeOwn(Class<?> type) {
    Origin origin = origins.of(type);
    return origin == Origin.APPLICATION || origin == Origin.UNDECIDED;
  }

  /** A proxy has no line numbers, so the method's first line is read from its class file. */
  private static Site declaration(Class<?> type, String method, String descriptor) {
    for (MethodInfo one : ClassFiles.methodsOf(type)) {
      if (one.name.equals(method) && one.descriptor.equals(descriptor)) {
        int line = one.body().firstLine;
        return new Site(type.getName(), method, one.owner.sourceFile, line > 0 ? line : -1);
      }
    }
    return Site.UNKNOWN;
  }
}
