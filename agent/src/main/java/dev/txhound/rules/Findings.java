package dev.txhound.rules;

import dev.txhound.config.Level;
import dev.txhound.config.Options;
import dev.txhound.log.LogRecord;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** This JVM's findings. Past a limit they fold into one marked "other", and are still counted. */
public final class Findings {
  private static final int MAX_FINDINGS = 1000;
  private static final int MAX_TARGETS_PER_CALL = 20;

  private final Options options;
  private final Map<String, Finding> byIdentity = new ConcurrentHashMap<>();
  private final Map<String, Integer> targetsByMethods = new ConcurrentHashMap<>();
  private final AtomicInteger ids = new AtomicInteger();
  private volatile boolean violated;

  public Findings(Options options) {
    this.options = options;
  }

  Finding of(Cause cause) {
    String identity = cause.identity();
    Finding known = byIdentity.get(identity);
    if (known != null) {
      return known;
    }
    boolean full = byIdentity.size() >= MAX_FINDINGS;
    if (!full && targetsByMethods.getOrDefault(cause.methods, 0) < MAX_TARGETS_PER_CALL) {
      return add(identity, cause, cause.toRecord());
    }
    String folded = (full ? cause.rule.toString() : cause.methods) + " other";
    known = byIdentity.get(folded);
    return known != null
        ? known
        : add(folded, cause, cause.toRecord().with("identity", folded).with("target", "other"));
  }

  private Finding add(String identity, Cause cause, LogRecord description) {
    Finding made =
        new Finding(ids.incrementAndGet(), options.level(cause.rule), cause.methods, description);
    Finding raced = byIdentity.putIfAbsent(identity, made);
    if (raced != null) {
      return raced;
    }
    targetsByMethods.merge(cause.methods, 1, Integer::sum);
    violated |= made.level == Level.VIOLATION;
    return made;
  }

  public boolean hasViolation() {
    return violated;
  }

  /** Hands over each finding once. */
  public void announceTo(Consumer<LogRecord> sink) {
    byIdentity.values().forEach(finding -> finding.announceTo(sink));
  }

  public void drainRepeatsTo(Consumer<LogRecord> sink) {
    byIdentity.values().forEach(finding -> finding.drainRepeatsTo(sink));
  }
}
