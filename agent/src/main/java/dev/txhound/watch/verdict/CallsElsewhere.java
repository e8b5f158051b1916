package dev.txhound.watch.verdict;

import dev.txhound.watch.targets.Endpoint;
import dev.txhound.watch.targets.Target;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The calls of one unit of work whose bytes move on other threads. */
final class CallsElsewhere {
  private static final int MAX_CALLS = 64;

  private final Deque<Map.Entry<BooleanSupplier, Supplier<@Nullable TimedCall>>> expected =
      new ConcurrentLinkedDeque<>();

  /** By the port alone, since a client and its socket may name a host differently. */
  private final Map<Integer, IoCost> costs = new ConcurrentHashMap<>();

  void add(Target target, IoCost cost) {
    if (target instanceof Endpoint && costs.size() < MAX_CALLS) {
      costs.put(((Endpoint) target).port, cost);
    }
  }

  @Nullable IoCost costOf(Target target) {
    return target instanceof Endpoint ? costs.get(((Endpoint) target).port) : null;
  }

  void expect(BooleanSupplier isOver, Supplier<@Nullable TimedCall> wait) {
    expected.removeIf(entry -> entry.getKey().getAsBoolean());
    expected.addFirst(Map.entry(isOver, wait));
    if (expected.size() > MAX_CALLS) {
      expected.pollLast();
    }
  }

  /** Null if all are over. */
  @Nullable TimedCall waitForLatest() {
    for (Map.Entry<BooleanSupplier, Supplier<@Nullable TimedCall>> entry : expected) {
      if (!entry.getKey().getAsBoolean()) {
        return entry.getValue().get();
      }
    }
    return null;
  }
}
