package dev.txhound.analysis.reach;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.txhound.analysis.classfile.Annotated;
import dev.txhound.analysis.classfile.Call;
import dev.txhound.analysis.classfile.ClassFile;
import dev.txhound.analysis.classfile.Classes;
import dev.txhound.analysis.classfile.MethodInfo;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Mark;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the annotations on the application's methods and classes mean. */
public final class Declarations {
  private final Classes classes;
  private final Apis apis;

  Declarations(Classes classes, Apis apis) {
    this.classes = classes;
    this.apis = apis;
  }

  /** The elements of the annotation with this meaning, also behind one that is composed of it. */
  private @Nullable Map<String, String> on(Annotated place, Mark mark) {
    for (Map.Entry<String, Map<String, String>> annotation : place.annotations.entrySet()) {
      if (apis.marked(mark).contains(annotation.getKey())) {
        return annotation.getValue();
      }
      // A library's own kind of listener or client may well mean something else.
      ClassFile composed =
          mark == Mark.TRANSACTIONAL || mark == Mark.ASYNCHRONOUS
              ? classes.find(annotation.getKey())
              : classes.findOwn(annotation.getKey());
      for (String name : composed == null ? Set.<String>of() : apis.marked(mark)) {
        Map<String, String> inherited = requireNonNull(composed).annotations.get(name);
        if (inherited != null) {
          Map<String, String> both = new HashMap<>(inherited);
          both.putAll(annotation.getValue());
          return both;
        }
      }
    }
    return null;
  }

  /** The method, and those of the application that it overrides. */
  public List<MethodInfo> withOverridden(MethodInfo method) {
    Set<String> descriptors = new HashSet<>(Set.of(method.descriptor));
    for (MethodInfo bridge : method.owner.methodsNamed(method.name)) {
      if (bridge.isBridge()
          && bridge.body().calls.stream()
              .anyMatch(call -> call.descriptor.equals(method.descriptor))) {
        descriptors.add(bridge.descriptor);
      }
    }
    return classes.ownLineage(method.owner.name).stream()
        .flatMap(type -> type.methodsNamed(method.name).stream())
        .filter(other -> descriptors.contains(other.descriptor) && !other.isBridge())
        .collect(toList());
  }

  private @Nullable Map<String, String> onAny(List<? extends Annotated> places, Mark mark) {
    for (Annotated place : places) {
      Map<String, String> found = on(place, mark);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  public boolean isOnMethod(MethodInfo method, Mark mark) {
    return onAny(withOverridden(method), mark) != null;
  }

  private boolean isOnClass(MethodInfo method, Mark mark) {
    return onAny(classes.ownLineage(method.owner.name), mark) != null;
  }

  /** For a call that passes the method's proxy. */
  public Boundary boundaryOf(MethodInfo method) {
    MethodInfo written = behindBridge(method);
    // A reactive transaction has no JDBC connection.
    if (!written.isVirtual() || written.isGenerated() || isLazy(written.returnType())) {
      return Boundary.NONE;
    }
    Map<String, String> declared = onAny(withOverridden(written), Mark.TRANSACTIONAL);
    if (declared == null && isBusinessMethod(written)) {
      declared = onAny(classes.ownLineage(written.owner.name), Mark.TRANSACTIONAL);
      if (declared == null) {
        declared = on(written.owner, Mark.TRANSACTIONAL_BY_DEFAULT);
      }
    }
    Map<String, String> byHand = on(written.owner, Mark.MANAGED_BY_HAND);
    if (declared == null || (byHand != null && byHand.containsValue("BEAN"))) {
      return Boundary.NONE;
    }
    return declared.values().stream()
        .map(Boundary::named)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(Boundary.JOINS);
  }

  private boolean isBusinessMethod(MethodInfo method) {
    return method.isPublic()
        && !isOnMethod(method, Mark.LIFECYCLE)
        && !method.name.matches("equals|hashCode|toString|afterPropertiesSet|destroy");
  }

  private static MethodInfo behindBridge(MethodInfo method) {
    for (Call call : method.isBridge() ? method.body().calls : List.<Call>of()) {
      MethodInfo written = method.owner.method(method.name, call.descriptor);
      if (written != null && call.name.equals(method.name)) {
        return written;
      }
    }
    return method;
  }

  /** The same. */
  public boolean isAsynchronous(MethodInfo method) {
    MethodInfo written = behindBridge(method);
    return written.isVirtual()
        && (isOnMethod(written, Mark.ASYNCHRONOUS)
            || (written.isPublic() && isOnClass(written, Mark.ASYNCHRONOUS)));
  }

  /** Whether an abstract method is a remote call, when it is called on this type. */
  boolean isRemote(String type, MethodInfo method, Mark mark) {
    return method.owner.isInterface()
        && (on(method, mark) != null || onAny(classes.ownLineage(type), mark) != null);
  }

  boolean isLazy(String type) {
    return apis.marked(Mark.LAZY).contains(type);
  }

  /** Whether it has an annotation by which some framework may call it. */
  public boolean mayBeEntryPoint(MethodInfo method) {
    return method.annotations.keySet().stream()
        .anyMatch(
            name ->
                !name.matches(".*\\b(Nullable|NonNull|Nonnull|NotNull|Deprecated|Generated)")
                    && !apis.marked(Mark.TRANSACTIONAL).contains(name)
                    && !apis.marked(Mark.ASYNCHRONOUS).contains(name));
  }
}
