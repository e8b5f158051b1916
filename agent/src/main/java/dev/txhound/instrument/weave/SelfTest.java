package dev.txhound.instrument.weave;

import dev.txhound.log.Problems;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Proves that the hooks in the JDK fire. It calls each woven method on a blank object, with a hook
 * that throws before the method does anything.
 *
 * <p>A class is left until the host has loaded it, and has run its static initializer. Such
 * initializers read settings, such as {@code java.net.preferIPv4Stack}, that programs set in {@code
 * main}.
 */
public final class SelfTest {
  private final Instrumentation instrumentation;
  private final Problems problems;
  private final Map<String, ClassScan> woven;
  private final Set<String> unproven;
  private final Object unsafe;
  private final Method awaitsInitialization;
  private final Method allocate;
  private boolean searched;

  SelfTest(
      Instrumentation instrumentation,
      HookTable table,
      Problems problems,
      Map<String, ClassScan> woven)
      throws ReflectiveOperationException {
    this.instrumentation = instrumentation;
    this.problems = problems;
    this.woven = woven;
    this.unproven = new HashSet<>(table.jdkClasses);
    JdkAccess.open(instrumentation, Object.class.getModule(), "jdk.internal.misc");
    Class<?> type = Class.forName("jdk.internal.misc.Unsafe");
    unsafe = type.getMethod("getUnsafe").invoke(null);
    awaitsInitialization = type.getMethod("shouldBeInitialized", Class.class);
    allocate = type.getMethod("allocateInstance", Class.class);
  }

  /** Records each hooked class that this JDK does not have. It loads none of them. */
  private void findMissingClasses() {
    searched = true;
    for (String name : unproven) {
      if (!woven.containsKey(name.replace('.', '/'))
          && ClassLoader.getPlatformClassLoader().getResource(name.replace('.', '/') + ".class")
              == null) {
        problems.missingHook(name, "this JDK has no such class");
      }
    }
  }

  /** Proves the hooks of every class that can be called by now. One thread calls this. */
  public void proveReady() throws ReflectiveOperationException {
    if (!searched) {
      findMissingClasses();
    }
    for (String name : new ArrayList<>(unproven)) {
      ClassScan scan = woven.get(name.replace('.', '/'));
      if (scan == null) {
        continue;
      }
      Class<?> type = Class.forName(name, false, ClassLoader.getPlatformClassLoader());
      Class<?> concrete = concreteClass(type, scan);
      boolean harmless =
          concrete == type && !scan.hasStaticInitializer && isInitialized(type.getSuperclass());
      if (harmless || isInitialized(concrete)) {
        unproven.remove(name);
        prove(type, concrete, scan);
      }
    }
  }

  private static Class<?> concreteClass(Class<?> type, ClassScan scan) {
    for (ClassScan.Member member : scan.members) {
      String name = member.points.get(0).concreteClass;
      Class<?> concrete = name == null ? null : Class.forName(type.getModule(), name);
      if (concrete != null) {
        return concrete;
      }
    }
    return type;
  }

  private boolean isInitialized(Class<?> type) throws ReflectiveOperationException {
    return !(Boolean) awaitsInitialization.invoke(unsafe, type);
  }

  private void prove(Class<?> type, Class<?> concrete, ClassScan scan)
      throws ReflectiveOperationException {
    JdkAccess.open(instrumentation, type.getModule(), type.getPackageName());
    for (ClassScan.Member member : scan.members) {
      HookPoint<?, ?> point = member.points.get(0);
      boolean isStatic = Modifier.isStatic(member.access);
      if (point.mayBeFired && (isStatic || !Modifier.isAbstract(concrete.getModifiers()))) {
        Object blank = isStatic ? null : allocate.invoke(unsafe, concrete);
        if (!fires(point.hook, find(type, member), blank)) {
          problems.missingHook(type.getName() + "." + member.name, "it does not fire");
        }
      }
    }
  }

  private static Executable find(Class<?> type, ClassScan.Member member)
      throws NoSuchMethodException {
    Class<?>[] parameters =
        MethodType.fromMethodDescriptorString(
                member.descriptor, ClassLoader.getPlatformClassLoader())
            .parameterArray();
    return member.name.equals("<init>")
        ? type.getDeclaredConstructor(parameters)
        : type.getDeclaredMethod(member.name, parameters);
  }

  private boolean fires(int hook, Executable method, @Nullable Object blank)
      throws ReflectiveOperationException {
    Class<?>[] parameters = method.getParameterTypes();
    Object[] zeros = new Object[parameters.length];
    for (int i = 0; i < zeros.length; i++) {
      zeros[i] = Array.get(Array.newInstance(parameters[i], 1), 0);
    }
    method.setAccessible(true);
    RuntimeException proof = new IllegalStateException("txhound's self-test");
    Thread prover = Thread.currentThread();
    BiFunction<@Nullable Object, @Nullable Object, @Nullable Object> real = HookTable.hooks[hook];
    HookTable.hooks[hook] =
        (subject, detail) ->
            prover.equals(Thread.currentThread()) ? proof : real.apply(subject, detail);
    try {
      if (method instanceof Method) {
        ((Method) method).invoke(blank, zeros);
      } else {
        ((Constructor<?>) method).newInstance(zeros);
      }
      return false;
    } catch (InvocationTargetException e) {
      return proof.equals(e.getCause());
    } finally {
      HookTable.hooks[hook] = real;
    }
  }
}
