package dev.txhound.report.json;

import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.txhound.log.FindingText;
import dev.txhound.log.LogRecord;
import dev.txhound.log.field.Field;
import dev.txhound.log.field.FindingFields;
import dev.txhound.report.CancellationSummary;
import dev.txhound.report.FindingSummary;
import dev.txhound.report.Report;
import dev.txhound.report.SiteSummary;
import dev.txhound.report.compare.Comparison;
import dev.txhound.report.sizing.Forecast;
import dev.txhound.support.config.BaselineEntry;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The report for programs. Its fields are described in docs/report.md. */
public final class JsonReport {
  private final JsonGenerator json;
  private final Forecast forecast;
  private final Map<FindingSummary, String> explainedBy = new HashMap<>();

  private JsonReport(JsonGenerator json, Forecast forecast) {
    this.json = json;
    this.forecast = forecast;
  }

  public static void write(
      Report report, Forecast forecast, @Nullable Comparison comparison, PrintWriter out)
      throws IOException {
    JsonGenerator json = Json.generator(out);
    new JsonReport(json, forecast).write(report, comparison);
    json.flush();
    out.println();
  }

  private void write(Report report, @Nullable Comparison comparison) throws IOException {
    json.writeStartObject();
    json.writeNumberField("jvms", report.jvmCount());
    json.writeStringField("from", Instant.ofEpochMilli(report.fromMillis()).toString());
    json.writeStringField("to", Instant.ofEpochMilli(report.toMillis()).toString());
    json.writeStringField(
        "wholeFrom",
        report.wholeFromMillis() == 0
            ? null
            : Instant.ofEpochMilli(report.wholeFromMillis()).toString());
    Json.writeObjects(
        json,
        "services",
        report.hostsByService().entrySet(),
        service -> {
          Json.writeTextOrNull(json, "name", service.getKey());
          Json.writeTexts(json, "hosts", service.getValue());
        });
    report.causes().stream()
        .flatMap(cause -> cause.explained.stream())
        .forEach(effect -> explainedBy.put(effect.finding, effect.by.id()));
    Json.writeObjects(json, "findings", report.findings(), this::write);
    new PoolsJson(json, forecast).write();
    Json.writeObjects(json, "transactions", report.sites(), this::write);
    Json.writeObjects(json, "cancellations", report.cancellations(), this::write);
    writeCoverage(report);
    json.writeFieldName("comparison");
    if (comparison == null) {
      json.writeNull();
    } else {
      new ComparisonJson(json, comparison).write();
    }
    Json.writeObjects(
        json,
        "accepted",
        report.acceptances.entrySet(),
        accepted -> {
          json.writeStringField("place", accepted.getKey());
          Json.writeTextOrNull(json, "reason", accepted.getValue());
        });
    Json.writeTexts(json, "problems", report.problems());
    Json.writeTexts(json, "losses", report.losses);
    Json.writeTexts(json, "incomplete", report.doubts());
    json.writeObjectFieldStart("options");
    Json.writeTexts(json, "inForce", report.options().all);
    Json.writeTexts(json, "unmatched", report.options().unmatched());
    json.writeEndObject();
    Json.writeTextOrNull(json, "headline", String.join(" ", forecast.headline));
    json.writeEndObject();
  }

  private void writeCoverage(Report report) throws IOException {
    if (!report.hasScan()) {
      json.writeNullField("coverage");
      return;
    }
    json.writeObjectFieldStart("coverage");
    json.writeNumberField("declared", report.scanned.declaredCount());
    Json.writeTexts(json, "neverRan", report.neverRan());
    json.writeEndObject();
  }

  private void write(FindingSummary finding) throws IOException {
    LogRecord<FindingFields> first = finding.first;
    json.writeStringField("id", finding.id());
    for (Field<FindingFields, String> field :
        List.of(
            FindingFields.RULE, FindingFields.LEVEL, FindingFields.TARGET, FindingFields.SITE)) {
      json.writeStringField(field.name, first.text(field));
    }
    for (Field<FindingFields, String> field :
        List.of(
            FindingFields.VIA,
            FindingFields.OPERATION,
            FindingFields.ACTIVITY,
            FindingFields.HANDED_OFF_AT,
            FindingFields.AWAITED_AT,
            FindingFields.HINT)) {
      if (!first.text(field).isEmpty()) {
        json.writeStringField(field.name, first.text(field));
      }
    }
    json.writeBooleanField("known", finding.known);
    json.writeBooleanField("predicted", finding.isPredicted());
    Json.writeTexts(
        json, "entries", finding.entries().map(BaselineEntry::toString).collect(toList()));
    json.writeNumberField("count", Math.max(0, finding.count));
    json.writeNumberField("blocked", finding.blocked);
    Json.writeMillis(json, "ioMillis", finding.ioNanos());
    Json.writeMillis(json, "waitMillis", finding.waitNanos());
    Json.writeMillis(json, "lostMillis", finding.lostNanos());
    if (finding.blocksOthers()) {
      json.writeObjectFieldStart("blocking");
      json.writeNumberField("count", finding.blockingCount());
      Json.writeMillis(json, "millis", finding.blockingNanos());
      json.writeEndObject();
    } else {
      json.writeNullField("blocking");
    }
    json.writeStringField("explainedBy", explainedBy.get(finding));
    json.writeObjectFieldStart("transaction");
    json.writeStringField("site", first.text(FindingFields.TRANSACTION_SITE));
    Json.writeTexts(json, "sql", first.texts(FindingFields.SQL));
    Json.writeTexts(json, "stack", finding.openerStack());
    json.writeEndObject();
    if (first.text(FindingFields.ROUTE).isEmpty()) {
      json.writeNullField("request");
    } else {
      json.writeObjectFieldStart("request");
      json.writeStringField("route", first.text(FindingFields.ROUTE));
      Json.writeTextOrNull(json, "traceId", first.text(FindingFields.TRACE_ID));
      json.writeEndObject();
    }
    Json.writeTexts(json, "routes", finding.routes);
    Json.writeTexts(json, "services", finding.services());
    json.writeStringField("fix", FindingText.fix(first));
    Json.writeTextOrNull(json, "onceFixed", forecast.benefit(finding));
    Json.writeTexts(json, "stack", first.texts(FindingFields.STACK));
  }

  private void write(SiteSummary site) throws IOException {
    json.writeStringField("site", site.site);
    json.writeNumberField("count", site.count);
    json.writeNumberField("commits", site.commits);
    json.writeNumberField("rollbacks", site.rollbacks);
    json.writeObjectFieldStart("holdMillis");
    Json.writeMillis(json, "p50", site.holdNanosAt(50));
    Json.writeMillis(json, "p99", site.holdNanosAt(99));
    Json.writeMillis(json, "max", site.maxHoldNanos);
    Json.writeMillis(json, "total", site.holdNanos);
    json.writeEndObject();
    Json.writeMillis(json, "dbMillis", site.dbNanos);
    Json.writeMillis(json, "ioMillis", site.ioNanos);
  }

  private void write(CancellationSummary cancellation) throws IOException {
    json.writeStringField("cause", cancellation.cause);
    json.writeNumberField("count", cancellation.count);
    json.writeStringField("sql", cancellation.sql);
    json.writeStringField("site", cancellation.site);
  }
}
