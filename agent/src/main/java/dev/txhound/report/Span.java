package dev.txhound.report;

import dev.txhound.log.LogRecord;
import dev.txhound.log.field.PoolFields;
import java.time.Duration;
import java.time.Instant;

/** The time that one {@code pool} record covers, and how full the pool was. */
final class Span {
  // Impossible times are cut to these, so that no arithmetic on them overflows.
  private static final long LATEST = Instant.parse("9999-01-01T00:00:00Z").toEpochMilli();
  private static final long LONGEST = Duration.ofDays(366).toMillis();

  final long fromMillis;
  final long toMillis;
  final double busyNanos;
  final long maxInUse;
  final long maxWaiting;
  final long dryMillis;
  final long timeouts;

  Span(LogRecord<PoolFields> record) {
    toMillis = Math.min(LATEST, Math.max(0, record.number(PoolFields.TIME)));
    fromMillis = toMillis - Math.min(LONGEST, Math.max(1, record.number(PoolFields.SPAN_MILLIS)));
    busyNanos = (double) Math.max(0, record.number(PoolFields.BUSY_NANOS));
    maxInUse = record.number(PoolFields.MAX_IN_USE);
    maxWaiting = record.number(PoolFields.MAX_WAITING);
    dryMillis = record.number(PoolFields.DRY_MILLIS);
    timeouts = record.number(PoolFields.TIMEOUTS);
  }

  long millis() {
    return toMillis - fromMillis;
  }
}
