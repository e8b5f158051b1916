package dev.txhound.instrument.probe.io;

import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.analysis.classfile.Classes;
import dev.txhound.analysis.reach.Doubles;
import dev.txhound.analysis.stack.Chain;
import dev.txhound.analysis.stack.Origins;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.Site;
import dev.txhound.support.config.MethodList;
import dev.txhound.support.config.Operation;
import dev.txhound.support.library.Role;
import dev.txhound.watch.targets.NamedMethod;
import dev.txhound.watch.targets.Target;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The methods that the option {@code io} names, whatever stands in for them. */
public final class NamedMethodProbe {
  private static final Set<String> METHODS_OF_OBJECT = Set.of("equals", "hashCode", "toString");

  private final MethodList named;
  private final Origins origins;
  private final Doubles doubles;
  private final IoHooks io;

  /** For each class, those of its methods that it or a supertype has under a listed name. */
  private final ClassValue<Map<String, NamedMethod>> targets =
      new ClassValue<>() {
        @Override
        protected Map<String, NamedMethod> computeValue(Class<?> type) {
          Map<String, NamedMethod> found = declaredBy(type);
          // The most general name wins, which a mock of an interface has too.
          Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
              .forEach(supertype -> found.putAll(get(supertype)));
          return found;
        }
      };

  private final ClassValue<Map<String, Boolean>> asynchronous =
      new ClassValue<>() {
        @Override
        protected Map<String, Boolean> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  public NamedMethodProbe(MethodList named, Origins origins, Doubles doubles, IoHooks io) {
    this.origins = origins;
    this.named = named;
    this.doubles = doubles;
    this.io = io;
  }

  public void declare() {
    io.add(Operation.INVOKE, HookPoint.inMethodsLike(named), this::ofBody);
    // Lambdas and the JDK's proxies have no class file to weave.
    io.addUntimed(
        Operation.INVOKE,
        HookPoint.beforeInterfaceCallsLike(named),
        (receiver, signature) ->
            receiver != null
                    && signature != null
                    && (receiver.getClass().isSynthetic()
                        || Proxy.isProxyClass(receiver.getClass()))
                ? ofDouble(receiver.getClass(), signature.substring(0, signature.indexOf('(')))
                : null);
  }

  private @Nullable Target ofBody(@Nullable Object receiver, @Nullable String classAndMethod) {
    String[] names = String.valueOf(classAndMethod).split("#", 2);
    if (receiver == null) {
      return named.covers(names[0], names[1])
          ? new NamedMethod(
              names[0], names[1], () -> List.of(new Site(names[0], names[1], null, 0).methodId()))
          : null;
    }
    Class<?> type = receiver.getClass();
    if (origins.libraries.has(Role.MOCK, names[0])) {
      return null;
    }
    return origins.naming.isProxy(type) || Origins.isTestCode(type.getProtectionDomain())
        ? ofDouble(type, names[1])
        : targets.get(type).get(names[1]);
  }

  boolean lists(Class<?> type, String method) {
    return targets.get(type).containsKey(method);
  }

  /** For a call that has not reached the real method, which may be run on another thread. */
  @Nullable Target ofDouble(Class<?> type, String method) {
    Target target = targets.get(type).get(method);
    return target == null
            || (isAsynchronous(type, method)
                && !doubles.fateOf(type, method, MockProbe.opener(io)).isAwaited)
        ? null
        : target;
  }

  private boolean isAsynchronous(Class<?> type, String method) {
    Boolean known = asynchronous.get(type).get(method);
    if (known == null) {
      known = doubles.isAsynchronous(type, method);
      asynchronous.get(type).put(method, known);
    }
    return known;
  }

  private NamedMethod targetOf(Class<?> type, String method) {
    // Not the class, which the target would keep alive.
    Classes classes = origins.classesFor(type);
    String name = classes.lineage(type).get(0);
    return new NamedMethod(
        name, method, () -> Chain.ending(classes, origins.libraries.apisOfLoaded(), name, method));
  }

  private Map<String, NamedMethod> declaredBy(Class<?> type) {
    Map<String, NamedMethod> found = new HashMap<>();
    if (named.covers(type.getName(), null)) {
      Stream.concat(Stream.of(type.getMethods()), Stream.of(type.getDeclaredMethods()))
          .filter(method -> method.getDeclaringClass() != Object.class)
          .map(Method::getName)
          .filter(name -> named.covers(type.getName(), name) && !METHODS_OF_OBJECT.contains(name))
          .forEach(name -> found.put(name, targetOf(type, name)));
    }
    return found;
  }
}
