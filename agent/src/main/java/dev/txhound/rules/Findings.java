package dev.txhound.rules;

import dev.txhound.config.Options;
import dev.txhound.log.LogRecord;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** This JVM's findings. Past a limit they fold into one marked "other", and are still counted. */
public final class Findings {
  private static final int MAX_FINDINGS = 5000;
  private static final int MAX_FINDINGS_WITH_TARGETS = 1000;
  private static final int MAX_TARGETS_PER_CALL = 20;

  final Gate gate;
  private final Options options;
  private final Map<String, Finding> byIdentity = new ConcurrentHashMap<>();
  private final Map<String, Integer> targetsByMethods = new ConcurrentHashMap<>();
  private final AtomicInteger ids = new AtomicInteger();

  Findings(Options options, Gate gate) {
    this.options = options;
    this.gate = gate;
  }

  Finding of(Cause cause) {
    String identity = cause.identity();
    Finding known = byIdentity.get(identity);
    if (known != null) {
      return known;
    }
    boolean inBaseline = cause.isIn(options.baseline());
    int size = byIdentity.size();
    if (size < MAX_FINDINGS_WITH_TARGETS
        && targetsByMethods.getOrDefault(cause.methods, 0) < MAX_TARGETS_PER_CALL) {
      return add(identity, cause, inBaseline, cause.toRecord());
    }
    // Targets are given up before methods, by which a baseline goes. A known finding hides no new
    // one.
    boolean keepsMethods =
        size < MAX_FINDINGS || inBaseline || targetsByMethods.containsKey(cause.methods);
    String folded = (keepsMethods ? cause.methods : cause.rule.toString()) + " other";
    known = byIdentity.get(folded);
    return known != null
        ? known
        : add(
            folded,
            cause,
            inBaseline,
            cause.toRecord().with("identity", folded).with("target", "other"));
  }

  private Finding add(String identity, Cause cause, boolean inBaseline, LogRecord description) {
    Finding made =
        new Finding(ids.incrementAndGet(), options.level(cause.rule), inBaseline, description);
    Finding raced = byIdentity.putIfAbsent(identity, made);
    if (raced != null) {
      return raced;
    }
    targetsByMethods.merge(cause.methods, 1, Integer::sum);
    return made;
  }

  /** Hands over each finding once. */
  public void announceTo(Consumer<LogRecord> sink) {
    byIdentity.values().forEach(finding -> finding.announceTo(sink));
  }

  public void drainRepeatsTo(Consumer<LogRecord> sink) {
    byIdentity.values().forEach(finding -> finding.drainRepeatsTo(sink));
  }
}
