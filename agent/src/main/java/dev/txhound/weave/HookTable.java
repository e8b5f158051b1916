package dev.txhound.weave;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Every hook point, and the hook that each one calls. */
public final class HookTable {
  private static final int CAPACITY = 512;
  private static final int GENERATIONS = 16;

  /**
   * What the bridge calls. Each table has a stretch of its own, because a method that was running
   * when its hooks were taken out goes on calling them by their old numbers.
   */
  @SuppressWarnings({"unchecked", "rawtypes"})
  static final BiFunction<@Nullable Object, @Nullable Object, @Nullable Object>[] hooks =
      new BiFunction[GENERATIONS * CAPACITY];

  private static final AtomicInteger made = new AtomicInteger();

  private final int first = made.getAndIncrement() % GENERATIONS * CAPACITY;

  /** Keyed by the JVM's internal class name. */
  final Map<String, List<HookPoint>> named = new LinkedHashMap<>();

  /** Those of them that are the JDK's, by their ordinary names. */
  final Set<String> jdkClasses = new HashSet<>();

  /** The points that name no class, by their methods' names. */
  final Map<String, List<HookPoint>> byMethod = new HashMap<>();

  final List<HookPoint> callSites = new ArrayList<>();

  /**
   * A class that has none of these among its constants, nor a type of JDBC's, has no such point.
   */
  final List<String> soughtConstants = new ArrayList<>();

  /** For the methods that the user names: in their bodies, and before their calls. */
  @Nullable HookPoint listedMethods;

  @Nullable HookPoint listedCalls;

  private int size;

  /** Of several points on one method, the first added is entered first and left last. */
  public void add(
      HookPoint point, BiFunction<@Nullable Object, @Nullable Object, @Nullable Object> hook) {
    point.hook = first + size++;
    hooks[point.hook] = hook;
    if (point.kind == HookPoint.Kind.NAMED_CLASS) {
      index(named, point.className.replace('.', '/'), point);
      if (point.isInJdk()) {
        jdkClasses.add(point.className);
      }
    } else if (point.kind == HookPoint.Kind.CALL_SITES) {
      callSites.add(point);
      if (point.className.contains("/") && !point.className.startsWith("java/")) {
        soughtConstants.add(point.className);
      }
    } else if (point.kind == HookPoint.Kind.LISTED_METHODS) {
      listedMethods = point;
    } else if (point.kind == HookPoint.Kind.LISTED_CALLS) {
      listedCalls = point;
    } else {
      for (String method : point.methods) {
        String name = method.substring(0, method.indexOf('('));
        index(byMethod, name, point);
        if (point.kind == HookPoint.Kind.ANY_CLASS) {
          soughtConstants.add(name);
        }
      }
    }
  }

  private static void index(Map<String, List<HookPoint>> index, String key, HookPoint point) {
    List<HookPoint> points = index.computeIfAbsent(key, absent -> new ArrayList<>());
    if (!points.contains(point)) {
      points.add(point);
    }
  }

  /** The hook for a call instruction, or -1. */
  int hookBefore(int opcode, String owner, String name, String descriptor) {
    if (opcode == Opcodes.INVOKEINTERFACE || opcode == Opcodes.INVOKEVIRTUAL) {
      for (HookPoint point : callSites) {
        if (owner.endsWith(point.className) && point.matches(name + descriptor)) {
          return point.hook;
        }
      }
    }
    return -1;
  }

  /** Makes each of its hooks do nothing. */
  void silence() {
    Arrays.fill(
        hooks,
        first,
        first + size,
        (BiFunction<@Nullable Object, @Nullable Object, @Nullable Object>)
            (subject, detail) -> null);
  }
}
