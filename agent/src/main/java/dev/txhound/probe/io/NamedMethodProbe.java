package dev.txhound.probe.io;

import static dev.txhound.reflect.Getters.get;

import dev.txhound.config.MethodList;
import dev.txhound.library.Libraries;
import dev.txhound.library.Role;
import dev.txhound.targets.NamedMethod;
import dev.txhound.targets.Operation;
import dev.txhound.targets.Target;
import dev.txhound.weave.HookPoint;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The methods that the option {@code io} names, whatever stands in for them. */
public final class NamedMethodProbe {
  private static final Set<String> METHODS_OF_OBJECT = Set.of("equals", "hashCode", "toString");

  private final MethodList named;
  private final Libraries libraries;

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

  public NamedMethodProbe(MethodList named, Libraries libraries) {
    this.libraries = libraries;
    this.named = named;
  }

  public void declare(IoHooks io) {
    io.add(Operation.INVOKE, HookPoint.inMethodsLike(named), this::ofBody);
    // Lambdas and the JDK's proxies have no class file to weave.
    io.addUntimed(
        Operation.INVOKE,
        HookPoint.beforeInterfaceCallsLike(named),
        (receiver, method) ->
            receiver != null
                    && (receiver.getClass().isSynthetic()
                        || Proxy.isProxyClass(receiver.getClass()))
                ? targets.get(receiver.getClass()).get(String.valueOf(method))
                : null);
  }

  private @Nullable Target ofBody(@Nullable Object receiver, @Nullable String classAndMethod) {
    String[] names = String.valueOf(classAndMethod).split("#", 2);
    if (receiver == null) {
      return named.covers(names[0], names[1]) ? new NamedMethod(names[0], names[1]) : null;
    }
    return libraries.has(Role.MOCK, names[0])
        ? null
        : targets.get(receiver.getClass()).get(names[1]);
  }

  /** For a mock that its library reports itself. That of a static method is its class. */
  public @Nullable Target ofMock(Object mock, Method method) {
    return targets
        .get(mock instanceof Class ? (Class<?>) mock : mock.getClass())
        .get(method.getName());
  }

  private Map<String, NamedMethod> declaredBy(Class<?> type) {
    Map<String, NamedMethod> found = new HashMap<>();
    if (named.covers(type.getName(), null)) {
      Stream.concat(Stream.of(type.getMethods()), Stream.of(type.getDeclaredMethods()))
          .filter(method -> method.getDeclaringClass() != Object.class)
          .map(Method::getName)
          .filter(name -> named.covers(type.getName(), name) && !METHODS_OF_OBJECT.contains(name))
          .forEach(name -> found.put(name, new NamedMethod(type.getName(), name)));
    }
    return found;
  }
}
