package dev.txhound.report;

import dev.txhound.log.LogRecord;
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

  Span(LogRecord record) {
    toMillis = Math.min(LATEST, Math.max(0, record.number("time")));
    fromMillis = toMillis - Math.min(LONGEST, Math.max(1, record.number("spanMillis")));
    busyNanos = (double) Math.max(0, record.number("busyNanos"));
    maxInUse = record.number("maxInUse");
    maxWaiting = record.number("maxWaiting");
    dryMillis = record.number("dryMillis");
    timeouts = record.number("timeouts");
  }

  long millis() {
    return toMillis - fromMillis;
  }
}
