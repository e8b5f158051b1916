package dev.txhound.report.sizing;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.toList;

import dev.txhound.report.BorrowSite;
import dev.txhound.report.Bounded;
import dev.txhound.report.FindingSummary;
import dev.txhound.report.PoolSummary;
import dev.txhound.report.Traffic;
import dev.txhound.report.Window;
import dev.txhound.report.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Little's law for one pool in one JVM. The method is described in docs/sizing.md. */
public final class Sizing {
  /** A line that borrowed less often, such as a migration, is not traffic. */
  static final int MIN_BORROWS_OF_SITE = 10;

  /** Scattered traffic is enough once there is this much of it. */
  private static final long AMPLE_MILLIS = 600_000;

  /** What the pool needs, as measured or after a fix. */
  public final class Demand {
    /** Connections in use on average that grow with traffic. */
    final double growing;

    private double peakNeeded;

    /** The line that holds most at that peak, if any is known to, and how many. */
    Map.@Nullable Entry<BorrowSite, Double> peakHolder;

    private Demand(Saving saving) {
      growing =
          inUse(sites.stream().mapToDouble(site -> site.heldNanos - saving.nanosAt(site)).sum());
      for (Window window : pool.peaks.all()) {
        consider(window, saving);
      }
    }

    /** A fix lowers a peak only by what its own lines held then. */
    private void consider(Window window, Saving saving) {
      double left = window.inUse();
      Map<BorrowSite, Double> bySite = window.inUseBySite();
      for (Map.Entry<BorrowSite, Double> held : bySite.entrySet()) {
        BorrowSite site = held.getKey();
        double freed =
            site.heldNanos > 0 ? held.getValue() * saving.nanosAt(site) / site.heldNanos : 0;
        held.setValue(held.getValue() - freed);
        left -= freed;
      }
      if (left > peakNeeded) {
        peakNeeded = left;
        peakHolder = bySite.entrySet().stream().max(Map.Entry.comparingByValue()).orElse(null);
      }
    }

    public double needed() {
      return standing + growing;
    }

    public double peakNeeded() {
      return Math.max(needed(), peakNeeded);
    }

    /** By what factor traffic can grow until the pool is dry. None without a size. */
    OptionalDouble headroom() {
      return pool.size > 0 && growing > 0
          ? OptionalDouble.of(Math.max(0, pool.size - standing) / growing)
          : OptionalDouble.empty();
    }

    public OptionalDouble dryRate(double measuredRate) {
      return headroom().stream().map(factor -> factor * measuredRate).findAny();
    }
  }

  /** The pool with one finding fixed. */
  public static final class Fix {
    public final FindingSummary finding;

    /** The line whose connections it frees most, and by how long each. */
    public final BorrowSite site;

    public final long savedNanos;
    public final Demand demand;

    private Fix(FindingSummary finding, BorrowSite site, long savedNanos, Demand demand) {
      this.finding = finding;
      this.site = site;
      this.savedNanos = savedNanos;
      this.demand = demand;
    }
  }

  public final PoolSummary pool;

  /** The lines that make up its traffic, costliest first. */
  public final List<BorrowSite> sites;

  /** The time with traffic, added up over its JVMs. */
  public final double seconds;

  /** Connections in use on average that did not come back, or that a rare line borrowed. */
  public final double standing;

  public final long peakMillis;
  public final Demand measured;

  private final List<Fix> fixes = new ArrayList<>();
  private Demand allFixed;

  Sizing(PoolSummary pool) {
    this.pool = pool;
    pool.traffic().forEach(Traffic::closeWindow);
    sites = regularSites(pool);
    seconds = activeMillis(pool) / 1000.0;
    double traffic = inUse(sites.stream().mapToDouble(site -> site.heldNanos).sum());
    standing = Math.max(0, inUse(pool.busyNanos) - traffic);
    peakMillis = pool.peaks.all().iterator().next().millis();
    measured = new Demand(new Saving());
    allFixed = measured;
  }

  /** Null if there is enough data. */
  public static @Nullable String obstacle(PoolSummary pool) {
    if (pool.size == 0 && pool.name.equals(Bounded.OTHER)) {
      return "it stands for all the pools beyond those that a report tells apart";
    }
    if (!pool.traffic().isEmpty() && pool.traffic().stream().allMatch(each -> each.jvm.ranTests)) {
      return "these are tests under mode=fail, and their pace says nothing about real traffic";
    }
    long returned = pool.sites.values().stream().mapToLong(site -> site.count).sum();
    boolean enough =
        pool.traffic().stream()
            .anyMatch(each -> each.wasSteady || each.activeMillis >= AMPLE_MILLIS);
    if (!enough || returned < Traffic.STEADY_BORROWS) {
      return Words.plural(returned, "connection")
          + " came back in "
          + Words.duration(activeMillis(pool) * 1_000_000)
          + " of use, and sizing takes "
          + Traffic.STEADY_BORROWS
          + " within steady traffic of "
          + Traffic.STEADY_MILLIS / 1000
          + " s or more";
    }
    return regularSites(pool).isEmpty()
        ? "no line borrowed " + MIN_BORROWS_OF_SITE + " connections or more"
        : null;
  }

  private static long activeMillis(PoolSummary pool) {
    return pool.traffic().stream().mapToLong(each -> each.activeMillis).sum();
  }

  private static List<BorrowSite> regularSites(PoolSummary pool) {
    return pool.sites.values().stream()
        .filter(site -> site.count >= MIN_BORROWS_OF_SITE && site.heldNanos > 0)
        .sorted(comparingDouble(site -> -site.heldNanos))
        .collect(toList());
  }

  void considerFix(FindingSummary finding, Saving saving) {
    BorrowSite site = sites.stream().max(comparingDouble(saving::nanosAt)).orElseThrow();
    if (saving.nanosAt(site) > 0) {
      fixes.add(new Fix(finding, site, site.meanNanos(saving.nanosAt(site)), new Demand(saving)));
    }
  }

  void considerAllFixes(Saving saving) {
    fixes.sort(comparingDouble(fix -> fix.demand.growing));
    allFixed = new Demand(saving);
  }

  /** The most rewarding first. */
  public List<Fix> fixes() {
    return fixes;
  }

  public Demand allFixed() {
    return allFixed;
  }

  public double inUse(double nanos) {
    return nanos / 1e9 / seconds;
  }

  public double rate(BorrowSite site) {
    return (double) site.count / seconds;
  }

  public double rate() {
    return sites.stream().mapToDouble(this::rate).sum();
  }

  public double peakRate(BorrowSite site) {
    return Math.max(site.peakRate, rate(site));
  }

  /** Connections that wait for the database, on average. */
  double inDatabase() {
    return inUse(sites.stream().mapToDouble(site -> site.dbNanos).sum());
  }

  /** How much of the pool its peak took. Zero without a size. */
  double pressure() {
    return pool.size > 0 ? measured.peakNeeded() / (double) pool.size : 0;
  }

  static long wholeConnections(double needed) {
    // What the report prints as 4 must not become 5.
    return Math.max(1, (long) Math.ceil(needed - 0.05));
  }
}
