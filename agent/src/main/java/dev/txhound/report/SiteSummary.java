package dev.txhound.report;

import dev.txhound.log.LogRecord;
import dev.txhound.log.field.TransactionsFields;
import java.util.List;
import java.util.function.BiConsumer;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.PackedHistogram;

/** The transactions of one site over all JVMs. */
public final class SiteSummary {
  private static final int SIGNIFICANT_DIGITS = 3;

  public final String site;
  private final Histogram holdMicros = new PackedHistogram(SIGNIFICANT_DIGITS);
  public long count;
  public long commits;
  public long rollbacks;
  public long holdNanos;
  public long maxHoldNanos;
  public long dbNanos;
  public long ioNanos;

  SiteSummary(String site) {
    this.site = site;
  }

  void add(LogRecord<TransactionsFields> totals) {
    count += totals.number(TransactionsFields.COUNT);
    commits += totals.number(TransactionsFields.COMMITS);
    rollbacks += totals.number(TransactionsFields.ROLLBACKS);
    holdNanos += totals.number(TransactionsFields.HOLD_NANOS);
    maxHoldNanos = Math.max(maxHoldNanos, totals.number(TransactionsFields.MAX_HOLD_NANOS));
    dbNanos += totals.number(TransactionsFields.DB_NANOS);
    ioNanos += totals.number(TransactionsFields.IO_NANOS);
    List<Number> micros = totals.numbers(TransactionsFields.BUCKET_MICROS);
    List<Number> counts = totals.numbers(TransactionsFields.BUCKET_COUNTS);
    for (int i = 0; i < Math.min(micros.size(), counts.size()); i++) {
      holdMicros.recordValueWithCount(
          Math.max(0, micros.get(i).longValue()), Math.max(0, counts.get(i).longValue()));
    }
  }

  /** Gives each hold time in microseconds, with how often it occurred. */
  public void forEachHoldTime(BiConsumer<Long, Long> sink) {
    holdMicros
        .recordedValues()
        .forEach(
            value -> sink.accept(value.getValueIteratedTo(), value.getCountAtValueIteratedTo()));
  }

  public long holdNanosAt(double percentile) {
    // The largest value is known exactly, and the others only by their bucket.
    boolean isLargest = Math.ceil(percentile / 100 * count) >= count;
    return isLargest
        ? maxHoldNanos
        : Math.min(maxHoldNanos, holdMicros.getValueAtPercentile(percentile) * 1000);
  }
}
