package dev.txhound.report;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The time that a report is about. It includes its beginning, and not its end. */
public final class Period {
  public static final Period ALWAYS = new Period(null, null);

  final @Nullable Instant since;
  final @Nullable Instant until;

  public Period(@Nullable Instant since, @Nullable Instant until) {
    this.since = since;
    this.until = until;
  }

  boolean includes(long epochMillis) {
    return beginsBy(epochMillis) && !endsBy(epochMillis);
  }

  boolean beginsBy(long epochMillis) {
    return since == null || epochMillis >= since.toEpochMilli();
  }

  boolean endsBy(long epochMillis) {
    return until != null && epochMillis >= until.toEpochMilli();
  }
}
