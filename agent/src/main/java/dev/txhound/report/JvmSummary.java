package dev.txhound.report;

import dev.txhound.log.LogRecord;
import dev.txhound.log.Problems;
import dev.txhound.log.field.CommonFields;
import dev.txhound.log.field.OptionsFields;
import dev.txhound.log.field.ProblemFields;
import dev.txhound.log.field.StartFields;
import dev.txhound.support.config.Mode;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Who one JVM was, and when it ran. */
public final class JvmSummary {
  private static final int MAX_PROBLEMS = 100;

  public final String id;
  final Set<String> problems = new TreeSet<>();

  /** Repeats name their finding by a number that holds within one JVM. */
  final Map<Long, Sighting> sightings = new HashMap<>();

  @Nullable OptionsInForce options;
  String service = "";
  public String host = "";
  public boolean ranTests;
  boolean ended;
  boolean isScan;

  /** Those of its problems that may have hidden a violation. */
  final Set<String> blindSpots = new TreeSet<>();

  /** Of its last record, within the report's period or not. */
  long lastMillis = Long.MIN_VALUE;

  /** The times of its first and last records within the report's period. */
  long fromMillis = Long.MAX_VALUE;

  long toMillis = Long.MIN_VALUE;

  JvmSummary(String id) {
    this.id = id;
  }

  void label(LogRecord<CommonFields> record) {
    if (service.isEmpty() && host.isEmpty()) {
      service = record.text(CommonFields.SERVICE);
      host = record.text(CommonFields.HOST);
    }
  }

  void started(LogRecord<StartFields> start) {
    isScan |= start.text(StartFields.MODE).equals(StartFields.SCAN);
    ranTests |= start.text(StartFields.MODE).equals(Mode.FAIL.toString());
  }

  void seenAt(long millis) {
    fromMillis = Math.min(fromMillis, millis);
    toMillis = Math.max(toMillis, millis);
  }

  boolean ranInPeriod() {
    return fromMillis <= toMillis;
  }

  void optionsChanged(LogRecord<OptionsFields> record) {
    if (options == null) {
      options = new OptionsInForce();
    }
    options.add(record);
  }

  void had(LogRecord<ProblemFields> problem) {
    Bounded.addText(problems, MAX_PROBLEMS, problem.text(ProblemFields.MESSAGE));
    if (!Problems.HARMLESS.contains(problem.text(ProblemFields.KIND))) {
      Bounded.addText(
          blindSpots,
          MAX_PROBLEMS,
          problem.has(ProblemFields.MESSAGE)
              ? problem.text(ProblemFields.MESSAGE)
              : "the agent had a problem");
    }
  }
}
