package dev.txhound.analysis.stack;

import static java.util.Objects.requireNonNull;

import dev.txhound.support.Site;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The lines that announce their calls, each under a number from 1 on. Storing a number costs a
 * thread less than storing a reference.
 */
public final class CallingLines {
  public static final int NONE = 0;

  // Woven code keeps its numbers when the agent is taken out and comes again.
  private static final Map<String, Integer> numbers = new ConcurrentHashMap<>();
  private static final Map<Integer, String> lines = new ConcurrentHashMap<>();
  private static final AtomicInteger last = new AtomicInteger(NONE);

  private CallingLines() {}

  /** Called inside class loading. */
  public static int numberOf(Site site) {
    Integer known = numbers.get(site.toString());
    if (known == null) {
      known = last.incrementAndGet();
      lines.put(known, site.toString());
      numbers.put(site.toString(), known);
    }
    return known;
  }

  static Site at(int number) {
    return Site.parse(requireNonNull(lines.get(number)));
  }
}
