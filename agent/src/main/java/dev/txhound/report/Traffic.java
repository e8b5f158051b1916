package dev.txhound.report;

import static java.util.Objects.requireNonNull;

import dev.txhound.log.LogRecord;
import dev.txhound.log.field.BorrowFields;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows one JVM's use of one pool through time: for how long, how steadily, and its peak. */
public final class Traffic {
  static final long PEAK_WINDOW_MILLIS = 5000;
  public static final long MAX_PAUSE_MILLIS = 2000;
  public static final long STEADY_MILLIS = 10_000;
  public static final long STEADY_BORROWS = 50;

  public final JvmSummary jvm;
  public final PoolSummary pool;
  public final String database;

  /** Without the pauses that are longer than {@link #MAX_PAUSE_MILLIS}. */
  public long activeMillis;

  public boolean wasSteady;

  public long longestStretchMillis;

  /** The most connections that came back in a stretch that was long enough. */
  public long mostInLongStretch;

  /** By line, how many of the latest span's returns may have been out for all of that span. */
  private final Map<BorrowSite, Long> outAllSpan = new HashMap<>();

  /** By line, as of the latest span. Null in a log from before that was recorded. */
  private @Nullable Map<String, Long> notGivenBack;

  private long lastMillis = Long.MIN_VALUE / 2;
  private long returnedInSpan;

  private long stretchFromMillis;
  private long stretchLastMillis = Long.MIN_VALUE / 2;
  private long stretchBorrows;
  private double stretchBusiestSecond;

  private @Nullable Window window;

  Traffic(JvmSummary jvm, PoolSummary pool, String database) {
    this.jvm = jvm;
    this.pool = pool;
    this.database = database;
  }

  void begin(Span span) {
    long pause = span.fromMillis - lastMillis;
    activeMillis += span.millis() + (pause > 0 && pause <= MAX_PAUSE_MILLIS ? pause : 0);
    Window open = window;
    if (open == null
        || span.toMillis < lastMillis
        || span.fromMillis - open.fromMillis >= PEAK_WINDOW_MILLIS) {
      closeWindow();
      open = new Window(this, span.fromMillis);
      window = open;
    }
    open.toMillis = span.toMillis;
    open.busyNanos += span.busyNanos;
    returnedInSpan = 0;
    outAllSpan.clear();
  }

  void count(BorrowSite site, long returned, double heldNanos, Span span) {
    if (returned == 0) {
      return;
    }
    returnedInSpan += returned;
    outAllSpan.put(site, Math.min(returned, (long) (heldNanos / 1e6 / (double) span.millis())));
    requireNonNull(window).returned(site, returned, heldNanos, span);
    for (Window earlier : pool.peaks.all()) {
      if (earlier.traffic == this) {
        earlier.overlap(site, returned, heldNanos, span);
      }
    }
  }

  void end(Span span) {
    lastMillis = span.toMillis;
    if (lastMillis - requireNonNull(window).fromMillis >= PEAK_WINDOW_MILLIS) {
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
    long millis = stretchLastMillis - stretchFromMillis;
    longestStretchMillis = Math.max(longestStretchMillis, millis);
    if (millis >= STEADY_MILLIS) {
      mostInLongStretch = Math.max(mostInLongStretch, stretchBorrows);
      wasSteady |= stretchBorrows >= STEADY_BORROWS && stretchBusiestSecond <= stretchBorrows / 2.0;
    }
  }

  void noteNotGivenBack(List<LogRecord<BorrowFields>> lines) {
    Map<String, Long> counts = new HashMap<>();
    for (LogRecord<BorrowFields> line : lines) {
      counts.put(line.text(BorrowFields.SITE), Math.max(0, line.number(BorrowFields.COUNT)));
    }
    notGivenBack = counts;
  }

  public boolean knowsWhatIsOut() {
    return notGivenBack != null;
  }

  /** The idle connections of a line that it had not given back when the log ended. */
  public long notGivenBack(String line) {
    return notGivenBack == null ? 0 : notGivenBack.getOrDefault(line, 0L);
  }

  /** Those of them that the JVM's last record counts as returned. Of an older log, an estimate. */
  public long outAtExit(BorrowSite site) {
    if (knowsWhatIsOut()) {
      return jvm.ended ? notGivenBack(site.site) : 0;
    }
    return jvm.ended && jvm.lastMillis - lastMillis <= MAX_PAUSE_MILLIS
        ? outAllSpan.getOrDefault(site, 0L)
        : 0;
  }

  public void closeWindow() {
    Window closed = window;
    if (closed != null) {
      closed.counts.forEach(
          (site, count) ->
              site.peakRate = Math.max(site.peakRate, count * 1000.0 / closed.millis()));
      pool.peaks.consider(closed);
      window = null;
    }
  }
}
