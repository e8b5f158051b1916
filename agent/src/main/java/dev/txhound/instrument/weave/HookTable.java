package dev.txhound.instrument.weave;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Every hook point, and the hook that each one calls. It grows while classes load. */
@SuppressWarnings("NonAtomicVolatileUpdate") // One thread adds at a time.
public final class HookTable {
  static final int CAPACITY = 1024;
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
  final Map<String, List<HookPoint<?, ?>>> named = new ConcurrentHashMap<>();

  /** Those of them that are the JDK's, by their ordinary names. */
  final Set<String> jdkClasses = ConcurrentHashMap.newKeySet();

  /** The points that name no class, by their methods' names. */
  final Map<String, List<HookPoint<?, ?>>> byMethod = new ConcurrentHashMap<>();

  final List<HookPoint<?, ?>> callSites = new CopyOnWriteArrayList<>();

  final ConstantPool constants = new ConstantPool();

  /** An attach weaves the loaded classes that are of these types. */
  final Set<String> supertypes = ConcurrentHashMap.newKeySet();

  @Nullable HookPoint<?, ?> taskRuns;
  final List<HookPoint<?, ?>> nativeCalls = new CopyOnWriteArrayList<>();

  /**
   * The bits of {@link ConstantPool#mentions} for which a class may have native calls, or call
   * sites.
   */
  volatile int nativeCallMention;

  volatile int callSiteMentions;

  /** For the methods that the user names: in their bodies, and before their calls. */
  @Nullable HookPoint<?, ?> listedMethods;

  @Nullable HookPoint<?, ?> listedCalls;

  /** The same for hand-written fakes. */
  @Nullable HookPoint<?, ?> methodsOfTests;

  @Nullable HookPoint<?, ?> callsUnderTest;

  private final Map<List<String>, Integer> mentions = new HashMap<>();
  private int size;

  /** Of several points on one method, the first added is entered first and left last. */
  public synchronized void add(
      HookPoint<?, ?> point,
      BiFunction<@Nullable Object, @Nullable Object, @Nullable Object> hook) {
    point.hook = first + size++;
    hooks[point.hook] = hook;
    if (!point.constants.isEmpty()) {
      point.mention = mentionOf(point.constants);
    }
    if (point.kind == HookPoint.Kind.NAMED_CLASS) {
      index(named, point.className.replace('.', '/'), point);
      if (point.isInJdk()) {
        jdkClasses.add(point.className);
      }
    } else if (point.kind == HookPoint.Kind.CALL_SITES) {
      callSites.add(point);
      callSiteMentions |= point.mention;
    } else if (point.kind == HookPoint.Kind.NATIVE_CALLS) {
      nativeCalls.add(point);
      nativeCallMention = point.mention;
    } else if (point.kind == HookPoint.Kind.TASK_RUNS) {
      taskRuns = point;
    } else if (point.kind == HookPoint.Kind.LISTED_METHODS) {
      listedMethods = point;
    } else if (point.kind == HookPoint.Kind.LISTED_CALLS) {
      listedCalls = point;
    } else if (point.kind == HookPoint.Kind.METHODS_OF_TESTS) {
      methodsOfTests = point;
    } else if (point.kind == HookPoint.Kind.CALLS_UNDER_TEST) {
      callsUnderTest = point;
    } else {
      for (String method : point.methods) {
        index(byMethod, method.substring(0, method.indexOf('(')), point);
      }
    }
  }

  private int mentionOf(List<String> names) {
    Integer known = mentions.get(names);
    if (known == null) {
      known = constants.seek(names);
      mentions.put(names, known);
    }
    return known;
  }

  /** Says that the points which name no class are for the classes of these types. */
  public void expectSubtypesOf(String... types) {
    supertypes.addAll(List.of(types));
  }

  private static void index(
      Map<String, List<HookPoint<?, ?>>> index, String key, HookPoint<?, ?> point) {
    List<HookPoint<?, ?>> points = new ArrayList<>(index.getOrDefault(key, List.of()));
    if (!points.contains(point)) {
      points.add(point);
      index.put(key, points);
    }
  }

  @Nullable HookPoint<?, ?> pointBefore(int opcode, String owner, String name, String descriptor) {
    if (opcode == Opcodes.INVOKEINTERFACE || opcode == Opcodes.INVOKEVIRTUAL) {
      for (HookPoint<?, ?> point : callSites) {
        if (owner.endsWith(point.className) && point.matches(name + descriptor)) {
          return point;
        }
      }
    }
    return null;
  }

  /** Makes each of its hooks do nothing. */
  synchronized void silence() {
    Arrays.fill(
        hooks,
        first,
        first + size,
        (BiFunction<@Nullable Object, @Nullable Object, @Nullable Object>)
            (subject, detail) -> null);
  }
}
