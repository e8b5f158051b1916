package dev.txhound.watch.live;

import static java.util.stream.Collectors.toSet;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.Origin;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.track.Lease;
import dev.txhound.watch.verdict.Activities;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * The threads that may have had a connection when the agent was attached, for as long as they still
 * may.
 */
public final class EarlierHolders {
  private final Stacks stacks;
  private final Activities activities;
  private final ConnectionLines lines = new ConnectionLines();
  private final Set<Thread> threads = new HashSet<>();
  private final long sinceNanos = System.nanoTime();
  private long lookedNanos = sinceNanos;

  public EarlierHolders(Stacks stacks, Activities activities) {
    this.stacks = stacks;
    this.activities = activities;
  }

  public synchronized void find(Map<Thread, StackTraceElement[]> all, Class<?>[] loaded) {
    Set<String> onStacks =
        all.values().stream()
            .flatMap(Stream::of)
            .filter(
                frame ->
                    !List.of(Origin.JDK, Origin.LIBRARY).contains(stacks.origins().byName(frame)))
            .map(StackTraceElement::getClassName)
            .collect(toSet());
    for (Class<?> type : loaded) {
      // Asking for its origin also teaches which packages are the application's.
      if (onStacks.contains(type.getName()) && stacks.origins().of(type) != Origin.AGENT) {
        lines.read(type);
      }
    }
    threads.addAll(all.keySet());
    infer(all, Set.of());
  }

  long ageNanos() {
    return System.nanoTime() - sinceNanos;
  }

  /**
   * Lets go of those that have moved on. It looks ever less often, since a look stops the JVM for a
   * moment.
   */
  synchronized void expire(List<Hold> open) throws ReflectiveOperationException {
    if (ageNanos() > 2 * (lookedNanos - sinceNanos) + TimeUnit.SECONDS.toNanos(1)) {
      now(open);
    }
  }

  /** Strongest evidence first. */
  synchronized Map<Thread, InferredHolder> now(List<Hold> open)
      throws ReflectiveOperationException {
    lookedNanos = System.nanoTime();
    if (threads.isEmpty()) {
      return Map.of();
    }
    Set<Thread> seenBorrowing = new HashSet<>();
    for (Hold hold : open) {
      Holder owner = hold.owner();
      if (hold instanceof Lease && owner != null) {
        seenBorrowing.add(owner.thread());
      }
    }
    return infer(Threads.withStacks(), seenBorrowing);
  }

  private Map<Thread, InferredHolder> infer(
      Map<Thread, StackTraceElement[]> all, Set<Thread> seenBorrowing) {
    threads.removeAll(seenBorrowing);
    List<Map.Entry<Thread, InferredHolder>> holders = new ArrayList<>();
    for (Thread thread : List.copyOf(threads)) {
      CallStack stack = stacks.snapshot(all.getOrDefault(thread, new StackTraceElement[0]));
      InferredHolder inference = InferredHolder.of(stack, lines, activities, stacks.origins());
      if (inference != null) {
        holders.add(Map.entry(thread, inference));
      } else if (!InferredHolder.isBorrowing(stack)) {
        // One that was waiting already gets its connection unseen, so it stays.
        threads.remove(thread);
      }
    }
    holders.sort(Comparator.comparing(holder -> holder.getValue().evidence));
    Map<Thread, InferredHolder> ranked = new LinkedHashMap<>();
    holders.forEach(holder -> ranked.put(holder.getKey(), holder.getValue()));
    return ranked;
  }
}
