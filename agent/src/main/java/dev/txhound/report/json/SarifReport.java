package dev.txhound.report.json;

import static dev.txhound.log.FindingText.printable;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.jr.ob.JSON;
import dev.txhound.log.FindingText;
import dev.txhound.log.Version;
import dev.txhound.log.field.FindingFields;
import dev.txhound.report.EntryWords;
import dev.txhound.report.FindingSummary;
import dev.txhound.report.LoggedFrames;
import dev.txhound.report.Report;
import dev.txhound.report.Words;
import dev.txhound.support.Site;
import dev.txhound.support.config.BaselineEntry;
import dev.txhound.support.config.EntrySet;
import dev.txhound.support.config.Rule;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** The report for code scanning, in SARIF 2.1.0. */
public final class SarifReport {
  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

  /** As many as GitHub shows. It refuses a file with five and ten times as many. */
  private static final int MAX_RESULTS = 5000;

  private static final int MAX_STEPS_PER_RESULT = 1000;
  private static final int MAX_FLOWS_PER_RESULT = 10;

  /** One way to a finding. */
  private static final class Flow {
    final FindingSummary finding;
    final BaselineEntry entry;
    final boolean isKnown;

    /** From the opener's on. */
    final List<Site> lines;

    final Site marked;

    Flow(
        FindingSummary finding,
        BaselineEntry entry,
        boolean isKnown,
        List<Site> lines,
        Site marked) {
      this.finding = finding;
      this.entry = entry;
      this.isKnown = isKnown;
      this.lines = lines;
      this.marked = marked;
    }

    String key() {
      return entry.rule + " " + SourceFiles.inPackage(marked) + ":" + marked.line();
    }
  }

  private final SourceFiles sources;

  private SarifReport(SourceFiles sources) {
    this.sources = sources;
  }

  public static void write(Report report, SourceFiles sources, PrintWriter out) throws IOException {
    JsonGenerator json = Json.generator(out);
    JSON.std.write(
        object(
            entry("$schema", SCHEMA),
            entry("version", "2.1.0"),
            entry("runs", List.of(new SarifReport(sources).run(report)))),
        json);
    json.flush();
    out.println();
  }

  private Object run(Report report) {
    // GitHub tells alerts apart by their rule and line, and would drop all but one of a line's.
    Map<String, List<Flow>> byLine = new LinkedHashMap<>();
    report.causes().stream()
        .map(cause -> cause.lead)
        .sorted(Comparator.comparing((FindingSummary finding) -> !finding.isNewViolation()))
        .flatMap(this::flowsOf)
        .forEach(flow -> byLine.computeIfAbsent(flow.key(), key -> new ArrayList<>()).add(flow));
    Object driver =
        object(
            entry("name", "txhound"),
            entry("version", Version.current()),
            entry("rules", Stream.of(Rule.values()).map(SarifReport::rule).collect(toList())));
    List<Object> notifications = new ArrayList<>();
    report.doubts().forEach(doubt -> notifications.add(notification("warning", doubt)));
    Stream.of(report.remarks(), report.options().lines(), Words.acceptances(report))
        .flatMap(List::stream)
        .forEach(remark -> notifications.add(notification("note", remark)));
    if (byLine.size() > MAX_RESULTS) {
      notifications.add(
          notification(
              "warning", "left out: " + Words.plural(byLine.size() - MAX_RESULTS, "result")));
    }
    // GitHub refuses a run that was not successful, and with it all that the run did find.
    Object invocation =
        object(
            entry("executionSuccessful", true), entry("toolExecutionNotifications", notifications));
    return object(
        entry("tool", object(entry("driver", driver))),
        entry("invocations", List.of(invocation)),
        entry(
            "results",
            byLine.values().stream().limit(MAX_RESULTS).map(this::result).collect(toList())));
  }

  private static Object notification(String level, String text) {
    return object(entry("level", level), entry("message", message(text)));
  }

  private static Object rule(Rule rule) {
    return object(
        entry("id", rule.toString()),
        entry("shortDescription", object(entry("text", rule.summary()))),
        entry("fullDescription", object(entry("text", rule.summary() + ". " + rule.fix()))),
        entry("help", object(entry("text", rule.fix()))));
  }

  private Stream<Flow> flowsOf(FindingSummary finding) {
    List<BaselineEntry> unknown = finding.newEntries();
    Map<BaselineEntry, List<Site>> all = new TreeMap<>();
    finding
        .withConfirmed()
        .forEach(
            one ->
                one.calls.forEach(
                    (entry, lines) ->
                        all.put(entry, lines.stream().map(Site::parse).collect(toList()))));
    if (all.isEmpty()) {
      all.put(finding.threeMethods(), List.of());
    }
    all.replaceAll((entry, lines) -> lines.isEmpty() ? linesInStack(finding) : lines);
    // A mock's chain is the beginning of the one that a scan has found.
    EntrySet entries = new EntrySet();
    all.keySet().forEach(entries::add);
    return all.entrySet().stream()
        .filter(call -> !entries.hasLonger(call.getKey()))
        .map(
            call -> {
              List<Site> lines = call.getValue();
              // The client's own line is shared and seldom changes, so no pull request would show
              // it.
              Site marked =
                  lines.stream()
                      .filter(line -> sources.find(line).isPresent())
                      .findFirst()
                      .orElse(lines.get(0));
              return new Flow(
                  finding, call.getKey(), !unknown.contains(call.getKey()), lines, marked);
            });
  }

  /** For a finding that has no chain: the opener's line that was running, and the site. */
  private static List<Site> linesInStack(FindingSummary finding) {
    Site opener = finding.site(FindingFields.TRANSACTION_SITE);
    Site site = finding.site(FindingFields.SITE);
    return site.methodId().equals(opener.methodId())
        ? List.of(site)
        : List.of(
            finding.stack().stream()
                .map(LoggedFrames::siteOf)
                .filter(frame -> frame.methodId().equals(opener.methodId()) && frame.line() > 0)
                .findFirst()
                .orElse(opener),
            site);
  }

  private Object result(List<Flow> flows) {
    Flow first = flows.stream().filter(flow -> !flow.isKnown).findFirst().orElse(flows.get(0));
    FindingSummary finding = first.finding;
    String blocking =
        finding.blocksOthers() ? " Blocking: " + EntryWords.blocking(finding) + "." : "";
    String predicted = finding.isPredicted() ? "Predicted by a scan. " : "";
    Map<String, Object> related = location(finding.site(FindingFields.TRANSACTION_SITE));
    related.put("id", 1);
    related.put("message", message("The connection is held from here."));
    Map<BaselineEntry, Flow> distinct = new LinkedHashMap<>(Map.of(first.entry, first));
    flows.forEach(flow -> distinct.putIfAbsent(flow.entry, flow));
    return object(
        entry("ruleId", first.entry.rule),
        entry("level", first.isKnown ? "note" : finding.isViolation() ? "error" : "warning"),
        entry("message", message(predicted + FindingText.sentence(finding.first) + blocking)),
        entry("locations", List.of(location(first.marked))),
        entry("relatedLocations", List.of(related)),
        entry(
            "codeFlows",
            distinct.values().stream()
                .limit(MAX_FLOWS_PER_RESULT)
                .map(this::codeFlow)
                .collect(toList())),
        // GitHub reads only primaryLocationLineHash, which its upload action adds from the source.
        entry(
            "partialFingerprints",
            object(
                entry(
                    "txhound/v1",
                    UUID.nameUUIDFromBytes(finding.threeMethods().toString().getBytes(UTF_8))
                        .toString()))));
  }

  private Object codeFlow(Flow flow) {
    List<Object> steps = new ArrayList<>();
    List<Site> lines = Words.first(MAX_STEPS_PER_RESULT / MAX_FLOWS_PER_RESULT, flow.lines);
    for (int i = 0; i < lines.size(); i++) {
      String callee =
          i + 1 < flow.lines.size()
              ? flow.lines.get(i + 1).methodId()
              : flow.entry.isChain ? flow.entry.methods.get(flow.entry.methods.size() - 1) : "";
      Map<String, Object> step = location(lines.get(i));
      step.put(
          "message",
          message(lines.get(i).methodId() + (callee.isEmpty() ? "" : " calls " + callee)));
      steps.add(object(entry("location", step)));
    }
    return object(entry("threadFlows", List.of(object(entry("locations", steps)))));
  }

  private Map<String, Object> location(Site site) {
    String path = sources.find(site).orElse(SourceFiles.inPackage(site));
    String uri = URLEncoder.encode(path, UTF_8).replace("%2F", "/").replace("+", "%20");
    return object(
        entry(
            "physicalLocation",
            object(
                entry("artifactLocation", object(entry("uri", uri))),
                entry("region", object(entry("startLine", Math.max(1, site.line())))))));
  }

  /** In a message, square brackets would make a link and curly ones a placeholder. */
  private static Object message(String text) {
    return object(
        entry(
            "text",
            printable(text).replaceAll("[\\\\\\[\\]]", "\\\\$0").replaceAll("[{}]", "$0$0")));
  }

  /** Unlike {@code Map.of}, keeps its order, so that equal logs give equal files. */
  @SafeVarargs
  private static Map<String, Object> object(Map.Entry<String, ?>... fields) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (Map.Entry<String, ?> field : fields) {
      object.put(field.getKey(), field.getValue());
    }
    return object;
  }
}
