package dev.txhound.report.sizing;

import static dev.txhound.report.Words.number;
import static dev.txhound.report.Words.plural;
import static java.util.stream.Collectors.joining;

import dev.txhound.report.Overlap;
import dev.txhound.report.PoolSummary;
import dev.txhound.report.Traffic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The pools that were open on one database at once, held against what it can run at once. */
public final class DatabaseBudget {
  public enum Verdict {
    FITS,
    SHRINK,
    FIX_THEN_SHRINK,
    PGBOUNCER,
    OVERLOADED,
    UNKNOWN;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** One connection would deadlock the first nested borrow. */
  private static final int SMALLEST_POOL = 2;

  /** Room for the chance clustering of requests, which a mean does not show. */
  private static final double MARGIN = 1.5;

  private static final Pattern LOOPBACK =
      Pattern.compile("(localhost|127\\.[.\\d]+|\\[::1])(:\\d+)?");

  public final String name;
  public final int cores;
  public final long capacity;
  public final int poolCount;
  public final long connections;
  public final Verdict verdict;

  /** How many JVMs had each pool at that moment. */
  private final Map<PoolSummary, Integer> jvmsByPool = new LinkedHashMap<>();

  private final Map<PoolSummary, Sizing> sizings;

  DatabaseBudget(String name, int cores, List<Traffic> users, Map<PoolSummary, Sizing> sizings) {
    this.name = name;
    this.cores = cores;
    this.sizings = sizings;
    capacity = 2L * cores + 1;
    List<Traffic> atOnce = Overlap.heaviest(atLargestSize(users), user -> sizeOf(user.pool));
    atOnce.forEach(user -> jvmsByPool.merge(user.pool, 1, Integer::sum));
    poolCount = atOnce.size();
    connections = atOnce.stream().mapToLong(user -> sizeOf(user.pool)).sum();
    verdict = judge();
  }

  /** Each host has a loopback address of its own. */
  static String nameOf(Traffic user) {
    if (user.database.isEmpty()) {
      return "unknown";
    }
    return LOOPBACK.matcher(user.database).matches() && !user.jvm.host.isEmpty()
        ? user.database + " on " + user.jvm.host
        : user.database;
  }

  /** A pool that was resized while its JVM ran is still one pool. */
  private static List<Traffic> atLargestSize(List<Traffic> users) {
    Map<List<String>, Traffic> largest = new HashMap<>();
    for (Traffic user : users) {
      largest.merge(
          List.of(user.jvm.id, user.pool.name),
          user,
          (one, other) -> one.pool.size >= other.pool.size ? one : other);
    }
    return new ArrayList<>(largest.values());
  }

  private static long sizeOf(PoolSummary pool) {
    return pool.size > 0 ? pool.size : Math.max(1, pool.maxInUse);
  }

  private Verdict judge() {
    if (connections <= capacity) {
      return jvmsByPool.keySet().stream().allMatch(pool -> pool.size > 0)
          ? Verdict.FITS
          : Verdict.UNKNOWN;
    } else if (!isSized()) {
      return (long) poolCount * SMALLEST_POOL > capacity ? Verdict.PGBOUNCER : Verdict.UNKNOWN;
    } else if (running() > (double) capacity) {
      return Verdict.OVERLOADED;
    } else if (total(sizing -> sizing.measured) <= capacity) {
      return Verdict.SHRINK;
    }
    return total(Sizing::allFixed) <= capacity ? Verdict.FIX_THEN_SHRINK : Verdict.PGBOUNCER;
  }

  private boolean isSized() {
    return sizings.keySet().containsAll(jvmsByPool.keySet());
  }

  private List<Sizing> sized() {
    List<Sizing> sized = new ArrayList<>(sizings.values());
    sized.removeIf(sizing -> !jvmsByPool.containsKey(sizing.pool));
    return sized;
  }

  private int jvmsOf(Sizing sizing) {
    return jvmsByPool.getOrDefault(sizing.pool, 0);
  }

  private double running() {
    return sized().stream().mapToDouble(sizing -> sizing.inDatabase() * jvmsOf(sizing)).sum();
  }

  private static long enoughFor(Sizing.Demand demand) {
    return Math.max(SMALLEST_POOL, Sizing.wholeConnections(demand.peakNeeded() * MARGIN));
  }

  private long total(Function<Sizing, Sizing.Demand> demand) {
    return sized().stream()
        .mapToLong(sizing -> enoughFor(demand.apply(sizing)) * jvmsOf(sizing))
        .sum();
  }

  /** Divides the capacity by need, so that no pool is left with less than is enough. */
  private String newSizes(Function<Sizing, Sizing.Demand> demand) {
    long total = total(demand);
    return sized().stream()
        .map(
            sizing ->
                sizing.pool.title()
                    + " to "
                    + Math.min(
                        sizeOf(sizing.pool), enoughFor(demand.apply(sizing)) * capacity / total))
        .distinct()
        .collect(joining(", "));
  }

  public String advice() {
    String state =
        plural(poolCount, "pool")
            + " may open "
            + plural(connections, "connection")
            + ", and the database can run about "
            + capacity
            + " at once. ";
    switch (verdict) {
      case FITS:
        return state + "That fits.";
      case SHRINK:
        return state + "Shrink " + newSizes(sizing -> sizing.measured) + ".";
      case FIX_THEN_SHRINK:
        return state + "Fix the findings first, then shrink " + newSizes(Sizing::allFixed) + ".";
      case PGBOUNCER:
        return state
            + "Pools that small would not do, so put PgBouncer in front, in transaction mode with "
            + plural(capacity, "server connection")
            + ". A transaction keeps its server connection during a call, so fix those first.";
      case OVERLOADED:
        return state
            + "It was given more than that, which no pool size and no PgBouncer cures:"
            + " make the queries cheaper, or add cores.";
      default:
        return state + "There is too little data to say what size the pools should have.";
    }
  }

  public List<String> arithmetic() {
    List<String> lines = new ArrayList<>();
    lines.add(
        "can run: 2 x " + plural(cores, "core") + " + 1 = " + capacity + ", by rule of thumb");
    lines.add(
        "may open: "
            + jvmsByPool.entrySet().stream()
                .map(
                    pool ->
                        plural(pool.getValue(), "JVM")
                            + " x "
                            + sizeOf(pool.getKey())
                            + (pool.getKey().size > 0 ? "" : " seen in use"))
                .sorted()
                .collect(joining(" + "))
            + " = "
            + connections);
    if (isSized()) {
      lines.add("running: " + number(running()) + " on average");
      lines.add(
          "enough: "
              + number(MARGIN)
              + " x each pool's peak, and at least "
              + SMALLEST_POOL
              + " = "
              + total(sizing -> sizing.measured)
              + ", or "
              + total(Sizing::allFixed)
              + " with the findings fixed");
    }
    return lines;
  }
}
