package dev.txhound.report.html;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.txhound.log.FindingText;
import dev.txhound.log.LogRecord;
import dev.txhound.log.field.FindingFields;
import dev.txhound.report.BorrowSite;
import dev.txhound.report.Entry;
import dev.txhound.report.EntryWords;
import dev.txhound.report.Explained;
import dev.txhound.report.Figures;
import dev.txhound.report.FindingSummary;
import dev.txhound.report.Report;
import dev.txhound.report.SiteSummary;
import dev.txhound.report.Words;
import dev.txhound.report.sizing.Forecast;
import dev.txhound.support.sql.ColumnLists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The findings of the HTML report. */
final class FindingViews {
  private static final String AT = " at ";
  private static final int LONG_STATEMENT = 250;
  private static final int MAX_NAMES_IN_ROW = 2;
  private static final int CHARS_PER_LIST = 60;

  private final Forecast forecast;
  private final Map<String, SiteSummary> transactions = new HashMap<>();
  private final Map<String, BorrowSite> borrows = new HashMap<>();
  private final long greatestLoss;

  /** Those that the page has room for. */
  private final Set<FindingSummary> shown;

  FindingViews(Report report, Forecast forecast, Set<FindingSummary> shown) {
    this.shown = shown;
    this.forecast = forecast;
    report.sites().forEach(site -> transactions.put(site.site, site));
    forecast.pools.forEach(pool -> pool.sites.forEach(borrows::putIfAbsent));
    greatestLoss =
        report.entries().stream().mapToLong(entry -> entry.figures.lostNanos()).max().orElse(0);
  }

  /** Enough for a card or a row. */
  View brief(Entry entry) {
    FindingSummary finding = entry.lead;
    Figures figures = entry.figures;
    LogRecord<FindingFields> first = finding.first;
    String target = first.text(FindingFields.TARGET);
    return new View()
        .with("id", (entry.isShared() ? "c-" : "f-") + entry.id())
        .with("rule", first.text(FindingFields.RULE))
        .with("level", finding.known ? "known" : finding.isViolation() ? "violation" : "warning")
        .with("name", Words.shortSite(first.text(FindingFields.SITE)))
        .with(
            "what",
            target.isEmpty()
                ? shortActivity(first)
                : first.text(FindingFields.OPERATION) + " " + target)
        .with(
            "opener", entry.isShared() ? Words.plural(entry.openers(), "opener") : opener(finding))
        .with("place", Words.place(first.text(FindingFields.SITE)))
        .with("whose", whose(entry))
        .with("cost", EntryWords.cost(entry))
        .with("lost", figures.lostNanos() > 0 ? Words.duration(figures.lostNanos()) : "")
        .with("rankNanos", entry.rankNanos)
        .with("count", Math.max(0, figures.count))
        .with(
            "times",
            finding.isPredicted() ? "predicted" : Words.plural(Math.max(0, figures.count), "time"))
        .with("share", Charts.percent((double) figures.lostNanos(), (double) greatestLoss))
        .with("blocking", EntryWords.blocking(figures))
        .with("fix", FindingText.fix(first));
  }

  /** Its services and routes, which tell findings with one name apart. */
  private static String whose(Entry entry) {
    return Stream.of(entry.services(), entry.routes())
        .filter(names -> !names.isEmpty())
        .map(names -> Words.some(MAX_NAMES_IN_ROW, names, ", "))
        .collect(joining(" · "));
  }

  /** By what the page can be narrowed to it. */
  private static List<Map.Entry<String, String>> facets(FindingSummary finding) {
    List<Map.Entry<String, String>> facets = new ArrayList<>();
    finding.routes.forEach(route -> facets.add(Map.entry("route", route)));
    finding.services().forEach(service -> facets.add(Map.entry("service", service)));
    finding.pools().forEach(pool -> facets.add(Map.entry("pool", pool)));
    facets.add(Map.entry("rule", finding.first.text(FindingFields.RULE)));
    return facets;
  }

  View whole(Entry entry) {
    return entry.isShared() ? shared(entry) : single(entry).with("shared", false);
  }

  private View shared(Entry entry) {
    List<Entry> parts =
        entry.parts.stream().filter(part -> shown.contains(part.lead)).collect(toList());
    List<Entry> first = Words.first(EntryWords.MAX_OPENERS, parts);
    return brief(entry)
        .with("shared", true)
        .with("benefit", forecast.benefit(entry))
        .with("site", entry.lead.first.text(FindingFields.SITE))
        .with("reach", EntryWords.reach(entry))
        .each("parts", first, this::part)
        .each("furtherParts", parts.subList(first.size(), parts.size()), this::part)
        .with("further", parts.size() - first.size())
        .leftOut("moreParts", entry.parts, parts.size(), "cheaper finding");
  }

  private View part(Entry part) {
    String via = FindingText.via(part.lead.first);
    return single(part)
        .with("name", Words.shortSite(part.lead.first.text(FindingFields.TRANSACTION_SITE)))
        .with("place", Words.place(part.lead.first.text(FindingFields.TRANSACTION_SITE)))
        .with("via", via.isEmpty() ? "" : Words.shortSite(via))
        // The entry around it has said that.
        .with("fix", "");
  }

  static String statement(String sql) {
    return sql.length() > LONG_STATEMENT ? ColumnLists.shorten(sql, CHARS_PER_LIST) : sql;
  }

  private static View effect(Explained effect) {
    return new View()
        .with("id", "f-" + effect.finding.id())
        .with("text", EntryWords.effect(effect))
        .with(
            "site",
            effect.isElsewhere() ? effect.finding.first.text(FindingFields.TRANSACTION_SITE) : "")
        .with("statement", EntryWords.statement(effect));
  }

  /** A long transaction's activity ends with a whole frame. */
  private static String shortActivity(LogRecord<FindingFields> finding) {
    String activity = FindingText.activity(finding);
    if (activity.startsWith("nothing")) {
      // Here it has no label before it.
      return "doing " + activity;
    }
    int at = activity.lastIndexOf(AT);
    return at < 0 || FindingText.isZombie(finding)
        ? FindingText.shortened(activity)
        : activity.substring(0, at) + AT + Words.shortSite(activity.substring(at + AT.length()));
  }

  private static String opener(FindingSummary finding) {
    String opener = Words.shortSite(finding.first.text(FindingFields.TRANSACTION_SITE));
    return opener.equals(Words.shortSite(finding.first.text(FindingFields.SITE))) ? "" : opener;
  }

  private View single(Entry entry) {
    FindingSummary finding = entry.lead;
    LogRecord<FindingFields> first = finding.first;
    boolean lease = FindingText.holdsOnlyConnection(first);
    boolean holds = !first.text(FindingFields.HOLDING).equals("nothing");
    FoldedStack folded = new FoldedStack(finding);
    Map<String, List<String>> stacks = new LinkedHashMap<>();
    if (!first.text(FindingFields.TARGET).isEmpty()) {
      stacks.put("The call", finding.stack());
    } else if (!finding.stack().equals(List.of(first.text(FindingFields.TRANSACTION_SITE)))) {
      // Where no thread runs the work, the log has only the opening line in place of a stack.
      stacks.put("Where its thread was", finding.stack());
    }
    if (holds && !finding.isPredicted()) {
      stacks.put(lease ? "The borrow" : "Where the transaction began", finding.openerStack());
    }
    stacks.values().removeIf(List::isEmpty);
    SiteSummary site =
        holds && !lease ? transactions.get(first.text(FindingFields.TRANSACTION_SITE)) : null;
    return brief(entry)
        .with("benefit", forecast.benefit(entry))
        .each(
            "effects",
            entry.explained.stream()
                .filter(effect -> shown.contains(effect.finding))
                .collect(toList()),
            FindingViews::effect)
        .each("facts", facts(finding, holds, lease), FindingViews::fact)
        .each("facets", facets(finding), FindingViews::fact)
        .with("holds", holds && !finding.isPredicted())
        .with("hold", lease ? "borrow" : "transaction")
        .texts(
            "sql",
            first.texts(FindingFields.SQL).stream().map(FindingViews::statement).collect(toList()))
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
    return List.of(
            Map.entry("Why", first.text(FindingFields.HINT)),
            Map.entry("Doing", statement(FindingText.activity(first))),
            Map.entry("At", first.text(FindingFields.SITE)),
            Map.entry("Via", FindingText.via(first)),
            Map.entry("Handed off", first.text(FindingFields.HANDED_OFF_AT)),
            Map.entry("Awaited at", first.text(FindingFields.AWAITED_AT)),
            Map.entry(
                lease ? "Borrowed at" : "Began at",
                holds ? first.text(FindingFields.TRANSACTION_SITE) : ""),
            Map.entry("Called by", String.join(", from ", finding.callers())),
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
