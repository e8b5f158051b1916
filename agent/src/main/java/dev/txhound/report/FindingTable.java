package dev.txhound.report;

import dev.txhound.log.LogRecord;
import dev.txhound.log.field.CallFields;
import dev.txhound.log.field.FindingFields;
import dev.txhound.log.field.RepeatsFields;
import dev.txhound.support.config.BaselineEntry;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The findings of all JVMs, by identity. Past a limit they fold, as they do in the agent. */
final class FindingTable {
  private static final int MAX_WITH_TARGETS = 10_000;
  private static final int MAX_FINDINGS = 20_000;
  private static final int MAX_CHAINS = 50_000;
  private static final int MAX_NUMBERS_PER_JVM = 20_000;

  private final Map<String, FindingSummary> byIdentity = new TreeMap<>();
  private final Descriptions descriptions = new Descriptions();
  private int chains;
  private @Nullable List<FindingSummary> shown;

  void describe(LogRecord<FindingFields> record, JvmSummary jvm, boolean inPeriod) {
    FindingSummary finding = findOrAdd(record);
    finding.known &= record.is(FindingFields.KNOWN);
    if (finding.isBetterDescribedBy(record)) {
      finding.first = descriptions.copy(record);
    }
    Figures share =
        finding.shareAt(
            List.of(
                jvm.service,
                record.text(FindingFields.POOL),
                record.text(FindingFields.BORROW_SITE)));
    Sighting earlier =
        jvm.sightings.put(record.number(FindingFields.ID), new Sighting(finding, share));
    if (earlier != null && earlier.finding == null) {
      finding.add(earlier.share);
      share.add(earlier.share);
    }
    finding.addRoute(record.text(FindingFields.ROUTE));
    finding.addExplanation(record.text(FindingFields.EXPLAINED_BY));
    repeat(record, jvm, inPeriod);
  }

  void repeat(LogRecord<? extends RepeatsFields> record, JvmSummary jvm, boolean inPeriod) {
    shown = null;
    Sighting sighting =
        Bounded.entry(
            jvm.sightings,
            MAX_NUMBERS_PER_JVM,
            record.number(RepeatsFields.ID),
            -1L,
            id -> new Sighting(null, new Figures()));
    sighting.share.add(record, inPeriod);
    FindingSummary finding = sighting.finding;
    if (finding != null) {
      finding.add(record, inPeriod);
      record.texts(RepeatsFields.ROUTES).forEach(finding::addRoute);
      for (LogRecord<CallFields> call : record.items(RepeatsFields.CALLS)) {
        FindingSummary.parsed(call.text(CallFields.ENTRY))
            .forEach(entry -> addCall(finding, entry, call));
      }
      if (finding.transactionStack.isEmpty()) {
        finding.transactionStack = descriptions.lines(record, RepeatsFields.TRANSACTION_STACK);
      }
    }
  }

  private void addCall(FindingSummary finding, BaselineEntry entry, LogRecord<CallFields> call) {
    if (!finding.calls.containsKey(entry) && ++chains <= MAX_CHAINS) {
      finding.calls.put(entry, descriptions.lines(call, CallFields.LINES));
      FindingSummary.parsed(call.text(CallFields.FORMER_ENTRY))
          .forEach(former -> finding.formerCalls.put(entry, former));
    }
  }

  boolean droppedChains() {
    return chains > MAX_CHAINS;
  }

  /** Those that happened, and those that are only predicted. Asked once all records are added. */
  List<FindingSummary> shown() {
    if (shown == null) {
      byIdentity.values().forEach(finding -> finding.confirmed.clear());
      shown = Predictions.confirm(byIdentity.values());
    }
    return shown;
  }

  private FindingSummary findOrAdd(LogRecord<FindingFields> record) {
    if (byIdentity.size() >= MAX_WITH_TARGETS
        && !byIdentity.containsKey(record.text(FindingFields.IDENTITY))) {
      // Targets are given up before methods, by which a baseline goes.
      String methods = new FindingSummary(record).threeMethods() + " " + Bounded.OTHER;
      boolean keepsMethods = byIdentity.size() < MAX_FINDINGS || byIdentity.containsKey(methods);
      record
          .with(
              FindingFields.IDENTITY,
              keepsMethods ? methods : record.text(FindingFields.RULE) + " " + Bounded.OTHER)
          .with(
              FindingFields.TARGET,
              record.text(FindingFields.TARGET).isEmpty() ? null : Bounded.OTHER);
    }
    return byIdentity.computeIfAbsent(
        record.text(FindingFields.IDENTITY),
        identity -> new FindingSummary(descriptions.copy(record)));
  }

  boolean droppedDetails() {
    return descriptions.droppedAny();
  }
}
