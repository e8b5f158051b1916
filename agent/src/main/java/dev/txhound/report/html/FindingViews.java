package dev.txhound.report.html;

import static java.util.stream.Collectors.toList;

import dev.txhound.log.FindingText;
import dev.txhound.log.LogRecord;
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
    LogRecord first = finding.first;
    String target = first.text("target");
    return new View()
        .with("id", "f-" + finding.id())
        .with("rule", first.text("rule"))
        .with("level", finding.known ? "known" : finding.isViolation() ? "violation" : "warning")
        .with("name", Words.shortSite(first.text("site")))
        .with(
            "what",
            target.isEmpty() ? shortActivity(first) : first.text("operation") + " " + target)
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
  private static String shortActivity(LogRecord finding) {
    String activity = finding.text("activity");
    int at = activity.lastIndexOf(AT);
    return at < 0 || FindingText.isZombie(finding)
        ? activity
        : activity.substring(0, at) + AT + Words.shortSite(activity.substring(at + AT.length()));
  }

  private static String opener(FindingSummary finding) {
    String opener = Words.shortSite(finding.first.text("transactionSite"));
    return opener.equals(Words.shortSite(finding.first.text("site"))) ? "" : opener;
  }

  View whole(FindingSummary finding) {
    LogRecord first = finding.first;
    boolean lease = FindingText.holdsOnlyConnection(first);
    boolean holds = !first.text("holding").equals("nothing");
    FoldedStack folded = new FoldedStack(finding);
    Map<String, List<String>> stacks = new LinkedHashMap<>();
    stacks.put(
        first.text("target").isEmpty() ? "Where its thread was" : "The call", finding.stack());
    if (holds) {
      stacks.put(lease ? "The borrow" : "Where the transaction began", finding.openerStack());
    }
    stacks.values().removeIf(List::isEmpty);
    SiteSummary site = holds && !lease ? transactions.get(first.text("transactionSite")) : null;
    return brief(finding)
        .each("facts", facts(finding, holds, lease), FindingViews::fact)
        .with("holds", holds)
        .with("hold", lease ? "borrow" : "transaction")
        .texts("sql", first.list("sql", String.class))
        .texts("routes", finding.routes)
        .with("bar", lease ? borrowBar(first) : site == null ? null : Charts.bar(site))
        .with("distribution", site == null ? null : Charts.distribution(site))
        .each("stacks", stacks.entrySet(), stack -> folded.of(stack.getKey(), stack.getValue()));
  }

  private @Nullable View borrowBar(LogRecord finding) {
    BorrowSite site = borrows.get(finding.text("transactionSite"));
    return site == null ? null : Charts.bar(site.count, site.heldNanos, site.dbNanos, site.ioNanos);
  }

  private static List<Map.Entry<String, String>> facts(
      FindingSummary finding, boolean holds, boolean lease) {
    LogRecord first = finding.first;
    String via = first.text("via");
    return List.of(
            Map.entry("Why", first.text("hint")),
            Map.entry("Doing", first.text("activity")),
            Map.entry("At", first.text("site")),
            Map.entry("Via", via.equals(first.text("site")) ? "" : via),
            Map.entry("Handed off", first.text("handedOffAt")),
            Map.entry("Awaited at", first.text("awaitedAt")),
            Map.entry(
                lease ? "Borrowed at" : "Began at", holds ? first.text("transactionSite") : ""),
            Map.entry("Services", String.join(", ", finding.services())),
            Map.entry("Trace", first.text("traceId")))
        .stream()
        .filter(fact -> !fact.getValue().isEmpty())
        .collect(toList());
  }

  private static View fact(Map.Entry<String, String> fact) {
    return new View().with("label", fact.getKey()).with("text", fact.getValue());
  }
}
