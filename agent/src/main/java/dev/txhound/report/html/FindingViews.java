package dev.txhound.report.html;

import static java.util.stream.Collectors.toList;

import dev.txhound.log.FindingText;
import dev.txhound.log.LogRecord;
import dev.txhound.log.field.FindingFields;
import dev.txhound.report.BorrowSite;
import dev.txhound.report.Figures;
import dev.txhound.report.FindingSummary;
import dev.txhound.report.Report;
import dev.txhound.report.SiteSummary;
import dev.txhound.report.Words;
import dev.txhound.report.sizing.Forecast;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The findings of the HTML report. */
final class FindingViews {
  private static final String AT = " at ";

  private final Forecast forecast;
  private final Map<String, SiteSummary> transactions = new HashMap<>();
  private final Map<String, BorrowSite> borrows = new HashMap<>();
  private final long greatestLoss;

  FindingViews(Report report, Forecast forecast) {
    this.forecast = forecast;
    report.sites().forEach(site -> transactions.put(site.site, site));
    forecast.pools.forEach(pool -> pool.sites.forEach(borrows::putIfAbsent));
    greatestLoss = report.findings().stream().mapToLong(Figures::lostNanos).max().orElse(0);
  }

  /** Enough for a card or a row. */
  View brief(FindingSummary finding) {
    LogRecord<FindingFields> first = finding.first;
    String target = first.text(FindingFields.TARGET);
    return new View()
        .with("id", "f-" + finding.id())
        .with("rule", first.text(FindingFields.RULE))
        .with("level", finding.known ? "known" : finding.isViolation() ? "violation" : "warning")
        .with("name", Words.shortSite(first.text(FindingFields.SITE)))
        .with(
            "what",
            target.isEmpty()
                ? shortActivity(first)
                : first.text(FindingFields.OPERATION) + " " + target)
        .with("opener", opener(finding))
        .with("cost", Words.cost(finding))
        .with("lost", finding.lostNanos() > 0 ? Words.duration(finding.lostNanos()) : "")
        .with("lostNanos", finding.lostNanos())
        .with("count", finding.count)
        .with("times", Words.plural(finding.count, "time"))
        .with("share", Charts.percent((double) finding.lostNanos(), (double) greatestLoss))
        .with("fix", FindingText.fix(first))
        .with("benefit", forecast.benefit(finding));
  }

  /** A long transaction's activity ends with a whole frame. */
  private static String shortActivity(LogRecord<FindingFields> finding) {
    String activity = finding.text(FindingFields.ACTIVITY);
    int at = activity.lastIndexOf(AT);
    return at < 0 || FindingText.isZombie(finding)
        ? activity
        : activity.substring(0, at) + AT + Words.shortSite(activity.substring(at + AT.length()));
  }

  private static String opener(FindingSummary finding) {
    String opener = Words.shortSite(finding.first.text(FindingFields.TRANSACTION_SITE));
    return opener.equals(Words.shortSite(finding.first.text(FindingFields.SITE))) ? "" : opener;
  }

  View whole(FindingSummary finding) {
    LogRecord<FindingFields> first = finding.first;
    boolean lease = FindingText.holdsOnlyConnection(first);
    boolean holds = !first.text(FindingFields.HOLDING).equals("nothing");
    FoldedStack folded = new FoldedStack(finding);
    Map<String, List<String>> stacks = new LinkedHashMap<>();
    stacks.put(
        first.text(FindingFields.TARGET).isEmpty() ? "Where its thread was" : "The call",
        finding.stack());
    if (holds) {
      stacks.put(lease ? "The borrow" : "Where the transaction began", finding.openerStack());
    }
    stacks.values().removeIf(List::isEmpty);
    SiteSummary site =
        holds && !lease ? transactions.get(first.text(FindingFields.TRANSACTION_SITE)) : null;
    return brief(finding)
        .each("facts", facts(finding, holds, lease), FindingViews::fact)
        .with("holds", holds)
        .with("hold", lease ? "borrow" : "transaction")
        .texts("sql", first.texts(FindingFields.SQL))
        .texts("routes", finding.routes)
        .with("bar", lease ? borrowBar(first) : site == null ? null : Charts.bar(site))
        .with("distribution", site == null ? null : Charts.distribution(site))
        .each("stacks", stacks.entrySet(), stack -> folded.of(stack.getKey(), stack.getValue()));
  }

  private @Nullable View borrowBar(LogRecord<FindingFields> finding) {
    BorrowSite site = borrows.get(finding.text(FindingFields.TRANSACTION_SITE));
    return site == null ? null : Charts.bar(site.count, site.heldNanos, site.dbNanos, site.ioNanos);
  }

  private static List<Map.Entry<String, String>> facts(
      FindingSummary finding, boolean holds, boolean lease) {
    LogRecord<FindingFields> first = finding.first;
    String via = first.text(FindingFields.VIA);
    return List.of(
            Map.entry("Why", first.text(FindingFields.HINT)),
            Map.entry("Doing", first.text(FindingFields.ACTIVITY)),
            Map.entry("At", first.text(FindingFields.SITE)),
            Map.entry("Via", via.equals(first.text(FindingFields.SITE)) ? "" : via),
            Map.entry("Handed off", first.text(FindingFields.HANDED_OFF_AT)),
            Map.entry("Awaited at", first.text(FindingFields.AWAITED_AT)),
            Map.entry(
                lease ? "Borrowed at" : "Began at",
                holds ? first.text(FindingFields.TRANSACTION_SITE) : ""),
            Map.entry("Services", String.join(", ", finding.services())),
            Map.entry("Trace", first.text(FindingFields.TRACE_ID)))
        .stream()
        .filter(fact -> !fact.getValue().isEmpty())
        .collect(toList());
  }

  private static View fact(Map.Entry<String, String> fact) {
    return new View().with("label", fact.getKey()).with("text", fact.getValue());
  }
}
