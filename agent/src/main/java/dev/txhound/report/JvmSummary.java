package dev.txhound.report;

import dev.txhound.config.Mode;
import dev.txhound.log.LogRecord;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Who one JVM was, and when it ran. */
public final class JvmSummary {
  private static final int MAX_PROBLEMS = 100;

  public final String id;
  final Set<String> problems = new TreeSet<>();

  /** Repeats name their finding by a number that holds within one JVM. */
  final Map<Long, Sighting> sightings = new HashMap<>();

  String service = "";
  public String host = "";
  public boolean ranTests;
  boolean ended;

  /** Whether a hook was missing or failed. */
  boolean blind;

  /** The times of its first and last records within the report's period. */
  long fromMillis = Long.MAX_VALUE;

  long toMillis = Long.MIN_VALUE;

  JvmSummary(String id) {
    this.id = id;
  }

  void label(LogRecord record) {
    if (service.isEmpty() && host.isEmpty()) {
      service = record.text("service");
      host = record.text("host");
    }
  }

  void started(LogRecord start) {
    ranTests |= start.text("mode").equals(Mode.FAIL.toString());
  }

  void seenAt(long millis) {
    fromMillis = Math.min(fromMillis, millis);
    toMillis = Math.max(toMillis, millis);
  }

  boolean ranInPeriod() {
    return fromMillis <= toMillis;
  }

  void had(LogRecord problem) {
    Bounded.addText(problems, MAX_PROBLEMS, problem.text("message"));
    // A failed cancel hides nothing, and what a full disk lost shows as a gap in the log.
    blind |= !Set.of("disk", "stop", "metrics").contains(problem.text("kind"));
  }
}
