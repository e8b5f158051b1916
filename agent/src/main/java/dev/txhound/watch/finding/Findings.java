package dev.txhound.watch.finding;

import dev.txhound.log.LogRecord;
import dev.txhound.log.field.FindingFields;
import dev.txhound.support.config.CurrentOptions;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** This JVM's findings. Past a limit they fold into one marked "other", and are still counted. */
public final class Findings {
  private static final int MAX_FINDINGS = 5000;
  private static final int MAX_FINDINGS_WITH_TARGETS = 1000;
  private static final int MAX_TARGETS_PER_CALL = 20;

  private static final int MAX_FURTHER_CHAINS = 2000;

  private final CurrentOptions options;
  private final AtomicInteger furtherChains = new AtomicInteger();
  private final Map<String, Finding> byIdentity = new ConcurrentHashMap<>();
  private final Map<String, Integer> targetsByMethods = new ConcurrentHashMap<>();
  private final AtomicInteger ids = new AtomicInteger();

  public Findings(CurrentOptions options) {
    this.options = options;
  }

  public boolean has(Cause cause) {
    return byIdentity.containsKey(cause.identity());
  }

  public Finding of(Cause cause) {
    Finding finding = byIdentity.get(cause.identity());
    if (finding == null) {
      finding = addOrFold(cause);
    }
    // Past the limit, there is still room for the one that makes a known finding new.
    if (finding.lacks(cause)
        && (furtherChains.get() < MAX_FURTHER_CHAINS
            || (finding.description().is(FindingFields.KNOWN)
                && !cause.isIn(options.get().baseline())))) {
      furtherChains.incrementAndGet();
      finding.addChainOf(cause);
    }
    finding.seenAs(cause);
    return finding;
  }

  private Finding addOrFold(Cause cause) {
    int size = byIdentity.size();
    if (size < MAX_FINDINGS_WITH_TARGETS
        && targetsByMethods.getOrDefault(cause.methods, 0) < MAX_TARGETS_PER_CALL) {
      return add(cause.identity(), cause, cause.toRecord());
    }
    // Targets are given up before methods, by which a baseline goes. A known finding hides no new
    // one.
    boolean keepsMethods =
        size < MAX_FINDINGS
            || cause.isIn(options.get().baseline())
            || targetsByMethods.containsKey(cause.methods);
    String folded = (keepsMethods ? cause.methods : cause.rule.toString()) + " other";
    Finding known = byIdentity.get(folded);
    if (known != null) {
      return known;
    }
    LogRecord<FindingFields> description =
        cause.toRecord().with(FindingFields.IDENTITY, folded).with(FindingFields.TARGET, "other");
    List<String> sql = description.texts(FindingFields.SQL);
    // Descriptions stay in memory, and their SQL is most of them.
    return add(
        folded,
        cause,
        description.with(FindingFields.SQL, sql.size() > 1 ? List.of(sql.get(0), "other") : sql));
  }

  private Finding add(String identity, Cause cause, LogRecord<FindingFields> description) {
    Finding made = new Finding(ids.incrementAndGet(), cause, description, options);
    Finding raced = byIdentity.putIfAbsent(identity, made);
    if (raced != null) {
      return raced;
    }
    targetsByMethods.merge(cause.methods, 1, Integer::sum);
    return made;
  }

  public Collection<Finding> all() {
    return byIdentity.values();
  }

  /** Gives each finding the level that it has under new options. */
  public void judgeAgain() {
    for (Finding finding : all()) {
      finding.judge();
    }
  }

  /** Hands over each finding once. */
  public void showTo(Consumer<LogRecord<FindingFields>> console) {
    for (Finding finding : all()) {
      finding.showOnce(console);
    }
  }
}
