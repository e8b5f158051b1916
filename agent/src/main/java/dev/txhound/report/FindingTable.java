package dev.txhound.report;

import dev.txhound.log.LogRecord;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The findings of all JVMs, by identity. Past a limit they fold, as they do in the agent. */
final class FindingTable {
  private static final int MAX_WITH_TARGETS = 10_000;
  private static final int MAX_FINDINGS = 20_000;
  private static final int MAX_NUMBERS_PER_JVM = 20_000;

  private final Map<String, FindingSummary> byIdentity = new TreeMap<>();
  private final Descriptions descriptions = new Descriptions();

  void describe(LogRecord record, JvmSummary jvm, boolean inPeriod) {
    FindingSummary finding = findOrAdd(record);
    finding.known &= record.is("known");
    if (finding.isBetterDescribedBy(record)) {
      finding.first = descriptions.copy(record);
    }
    Figures share =
        finding.shareAt(List.of(jvm.service, record.text("pool"), record.text("borrowSite")));
    Sighting earlier = jvm.sightings.put(record.number("id"), new Sighting(finding, share));
    if (earlier != null && earlier.finding == null) {
      finding.add(earlier.share);
      share.add(earlier.share);
    }
    repeat(record, jvm, inPeriod);
  }

  void repeat(LogRecord record, JvmSummary jvm, boolean inPeriod) {
    Sighting sighting =
        Bounded.entry(
            jvm.sightings,
            MAX_NUMBERS_PER_JVM,
            record.number("id"),
            -1L,
            id -> new Sighting(null, new Figures()));
    sighting.share.add(record, inPeriod);
    FindingSummary finding = sighting.finding;
    if (finding != null) {
      finding.add(record, inPeriod);
      finding.addRoutes(record);
      if (finding.transactionStack.isEmpty()) {
        finding.transactionStack = descriptions.lines(record, "transactionStack");
      }
    }
  }

  private FindingSummary findOrAdd(LogRecord record) {
    if (byIdentity.size() >= MAX_WITH_TARGETS && !byIdentity.containsKey(record.text("identity"))) {
      // Targets are given up before methods, by which a baseline goes.
      String methods = new FindingSummary(record).entry() + " " + Bounded.OTHER;
      boolean keepsMethods = byIdentity.size() < MAX_FINDINGS || byIdentity.containsKey(methods);
      record
          .with("identity", keepsMethods ? methods : record.text("rule") + " " + Bounded.OTHER)
          .with("target", record.text("target").isEmpty() ? null : Bounded.OTHER);
    }
    return byIdentity.computeIfAbsent(
        record.text("identity"), identity -> new FindingSummary(descriptions.copy(record)));
  }

  Collection<FindingSummary> all() {
    return byIdentity.values();
  }

  boolean droppedDetails() {
    return descriptions.droppedAny();
  }
}
