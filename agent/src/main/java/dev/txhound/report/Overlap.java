package dev.txhound.report;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toList;

import java.util.Collection;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.ToLongFunction;

/** Tells JVMs that ran side by side from those that followed one another. */
public final class Overlap {
  private Overlap() {}

  /** The pools that were open at the moment when their weights added up to the most. */
  public static List<Traffic> heaviest(Collection<Traffic> pools, ToLongFunction<Traffic> weight) {
    List<Traffic> byStart =
        pools.stream().sorted(comparingLong(pool -> pool.jvm.fromMillis)).collect(toList());
    PriorityQueue<Traffic> open = new PriorityQueue<>(comparingLong(pool -> pool.jvm.toMillis));
    long sum = 0;
    long most = -1;
    long mostAt = 0;
    for (Traffic pool : byStart) {
      while (!open.isEmpty() && open.element().jvm.toMillis < pool.jvm.fromMillis) {
        sum -= weight.applyAsLong(open.remove());
      }
      open.add(pool);
      sum += weight.applyAsLong(pool);
      if (sum >= most) {
        most = sum;
        mostAt = pool.jvm.fromMillis;
      }
    }
    long moment = mostAt;
    return byStart.stream()
        .filter(pool -> pool.jvm.fromMillis <= moment && moment <= pool.jvm.toMillis)
        .collect(toList());
  }
}
