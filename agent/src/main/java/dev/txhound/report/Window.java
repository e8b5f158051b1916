package dev.txhound.report;

import java.util.HashMap;
import java.util.Map;

/** Some seconds of one JVM's use of a pool, and the lines that held its connections then. */
public final class Window {
  /** A record gives only the span in which connections came back, so they are spread over it. */
  private static final int RETURNS_PER_SPAN = 8;

  final Traffic traffic;
  final long fromMillis;
  long toMillis;
  double busyNanos;

  /** Each line's connections that came back in it, and their time that overlaps it. */
  final Map<BorrowSite, Long> counts = new HashMap<>();

  private final Map<BorrowSite, Double> returnedNanos = new HashMap<>();
  private final Map<BorrowSite, Double> overlapNanos = new HashMap<>();

  Window(Traffic traffic, long fromMillis) {
    this.traffic = traffic;
    this.fromMillis = fromMillis;
    this.toMillis = fromMillis;
  }

  /** One that traffic did not fill counts as a whole one. */
  public long millis() {
    return Math.max(Traffic.PEAK_WINDOW_MILLIS, toMillis - fromMillis);
  }

  public double inUse() {
    return busyNanos / 1e6 / (double) millis();
  }

  void returned(BorrowSite site, long count, double heldNanos, Span span) {
    counts.merge(site, count, Long::sum);
    returnedNanos.merge(
        site, Math.min(heldNanos, (double) count * (double) millis() * 1e6), Double::sum);
    overlap(site, count, heldNanos, span);
  }

  /**
   * Connections that came back in this span, which may be a later one, were out in the window too.
   */
  void overlap(BorrowSite site, long count, double heldNanos, Span span) {
    double heldMillis = heldNanos / 1e6 / (double) count;
    if ((double) span.fromMillis - heldMillis >= (double) toMillis) {
      return;
    }
    double millis = 0;
    for (int i = 0; i < RETURNS_PER_SPAN; i++) {
      double back =
          (double) span.fromMillis + (i + 0.5) * (double) span.millis() / RETURNS_PER_SPAN;
      millis +=
          Math.max(
              0,
              Math.min(back, (double) toMillis) - Math.max(back - heldMillis, (double) fromMillis));
    }
    overlapNanos.merge(site, millis * 1e6 * (double) count / RETURNS_PER_SPAN, Double::sum);
  }

  /** The mean number that each line held. The rest were out when the log ended. */
  public Map<BorrowSite, Double> inUseBySite() {
    Map<BorrowSite, Double> inUse = new HashMap<>(overlapNanos);
    // Where the log ends, those that came back stand in for those that were still out.
    returnedNanos.forEach((site, nanos) -> inUse.merge(site, nanos, Math::max));
    double all = inUse.values().stream().mapToDouble(nanos -> nanos).sum();
    double perNano = all > 0 ? inUse() / Math.max(all, busyNanos) : 0;
    inUse.replaceAll((site, nanos) -> nanos * perNano);
    return inUse;
  }
}
