package dev.txhound.report;

import java.util.HashMap;
import java.util.Map;

/** Follows one JVM's use of one pool through time: for how long, how steadily, and its peak. */
public final class Traffic {
  static final long PEAK_WINDOW_MILLIS = 5000;
  static final long MAX_PAUSE_MILLIS = 2000;
  public static final long STEADY_MILLIS = 10_000;
  public static final long STEADY_BORROWS = 50;

  public final JvmSummary jvm;
  public final PoolSummary pool;
  public final String database;

  /** Without the pauses that are longer than {@link #MAX_PAUSE_MILLIS}. */
  public long activeMillis;

  public boolean wasSteady;

  /** Of the busiest window: the mean number of connections in use, and its length. */
  public double peakInUse;

  public long peakMillis;

  private long lastMillis = Long.MIN_VALUE / 2;
  private long returnedInSpan;

  private long stretchFromMillis;
  private long stretchLastMillis = Long.MIN_VALUE / 2;
  private long stretchBorrows;
  private double stretchBusiestSecond;

  private Map<BorrowSite, Long> windowCounts = new HashMap<>();
  private boolean windowOpen;
  private long windowFromMillis;
  private double windowBusyNanos;

  Traffic(JvmSummary jvm, PoolSummary pool, String database) {
    this.jvm = jvm;
    this.pool = pool;
    this.database = database;
  }

  void begin(Span span) {
    long pause = span.fromMillis - lastMillis;
    activeMillis += span.millis() + (pause > 0 && pause <= MAX_PAUSE_MILLIS ? pause : 0);
    if (span.toMillis < lastMillis || span.fromMillis - windowFromMillis >= PEAK_WINDOW_MILLIS) {
      closeWindow();
    }
    if (!windowOpen) {
      windowOpen = true;
      windowFromMillis = span.fromMillis;
    }
    returnedInSpan = 0;
  }

  void count(BorrowSite site, long returned) {
    returnedInSpan += returned;
    windowCounts.merge(site, returned, Long::sum);
  }

  void end(Span span) {
    lastMillis = span.toMillis;
    windowBusyNanos += span.busyNanos;
    if (lastMillis - windowFromMillis >= PEAK_WINDOW_MILLIS) {
      closeWindow();
    }
    if (returnedInSpan > 0) {
      extendStretch(span);
    }
  }

  /** A stretch is traffic without a long pause. One that is mostly a single burst is not steady. */
  private void extendStretch(Span span) {
    if (Math.abs(span.fromMillis - stretchLastMillis) > MAX_PAUSE_MILLIS) {
      stretchFromMillis = span.fromMillis;
      stretchBorrows = 0;
      stretchBusiestSecond = 0;
    }
    stretchLastMillis = span.toMillis;
    stretchBorrows += returnedInSpan;
    stretchBusiestSecond =
        Math.max(stretchBusiestSecond, returnedInSpan * 1000.0 / Math.max(1000, span.millis()));
    wasSteady |=
        stretchLastMillis - stretchFromMillis >= STEADY_MILLIS
            && stretchBorrows >= STEADY_BORROWS
            && stretchBusiestSecond <= stretchBorrows / 2.0;
  }

  /** A window that traffic did not fill counts as a whole one. */
  public void closeWindow() {
    if (!windowOpen) {
      return;
    }
    long millis = Math.max(PEAK_WINDOW_MILLIS, lastMillis - windowFromMillis);
    windowCounts.forEach(
        (site, count) -> site.peakRate = Math.max(site.peakRate, count * 1000.0 / millis));
    double inUse = windowBusyNanos / 1e6 / millis;
    if (inUse >= peakInUse) {
      peakInUse = inUse;
      peakMillis = millis;
    }
    windowCounts = new HashMap<>();
    windowBusyNanos = 0;
    windowOpen = false;
  }
}
