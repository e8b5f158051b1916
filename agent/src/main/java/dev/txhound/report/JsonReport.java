package dev.txhound.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.txhound.log.FindingText;
import dev.txhound.log.LogRecord;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.List;

/** The report for programs. Its fields are described in docs/report.md. */
public final class JsonReport {
  private final JsonGenerator json;

  private JsonReport(JsonGenerator json) {
    this.json = json;
  }

  public static void write(Report report, PrintWriter out) throws IOException {
    JsonGenerator json = Json.generator(out);
    new JsonReport(json).write(report);
    json.flush();
    out.println();
  }

  private void write(Report report) throws IOException {
    json.writeStartObject();
    json.writeNumberField("jvms", report.jvmCount());
    json.writeArrayFieldStart("findings");
    for (FindingSummary finding : report.findings()) {
      write(finding);
    }
    json.writeEndArray();
    json.writeArrayFieldStart("transactions");
    for (SiteSummary site : report.sites()) {
      write(site);
    }
    json.writeEndArray();
    json.writeArrayFieldStart("cancellations");
    for (CancellationSummary cancellation : report.cancellations()) {
      write(cancellation);
    }
    json.writeEndArray();
    writeTexts("problems", report.problems());
    json.writeEndObject();
  }

  private void write(FindingSummary finding) throws IOException {
    LogRecord first = finding.first;
    json.writeStartObject();
    for (String name : List.of("rule", "level", "target", "site")) {
      json.writeStringField(name, first.text(name));
    }
    for (String name :
        List.of("via", "operation", "activity", "handedOffAt", "awaitedAt", "hint")) {
      if (!first.text(name).isEmpty()) {
        json.writeStringField(name, first.text(name));
      }
    }
    json.writeBooleanField("known", finding.known);
    json.writeNumberField("count", finding.count);
    json.writeNumberField("blocked", finding.blocked);
    writeMillis("ioMillis", finding.ioNanos);
    writeMillis("lostMillis", finding.lostNanos());
    json.writeObjectFieldStart("transaction");
    json.writeStringField("site", first.text("transactionSite"));
    writeTexts("sql", first.list("sql", String.class));
    json.writeEndObject();
    if (first.text("route").isEmpty()) {
      json.writeNullField("request");
    } else {
      json.writeObjectFieldStart("request");
      json.writeStringField("route", first.text("route"));
      json.writeStringField(
          "traceId", first.text("traceId").isEmpty() ? null : first.text("traceId"));
      json.writeEndObject();
    }
    json.writeStringField("fix", FindingText.fix(first));
    writeTexts("stack", first.list("stack", String.class));
    json.writeEndObject();
  }

  private void write(SiteSummary site) throws IOException {
    json.writeStartObject();
    json.writeStringField("site", site.site);
    json.writeNumberField("count", site.count);
    json.writeNumberField("commits", site.commits);
    json.writeNumberField("rollbacks", site.rollbacks);
    json.writeObjectFieldStart("holdMillis");
    writeMillis("p50", site.holdNanosAt(50));
    writeMillis("p99", site.holdNanosAt(99));
    writeMillis("max", site.maxHoldNanos);
    writeMillis("total", site.holdNanos);
    json.writeEndObject();
    writeMillis("dbMillis", site.dbNanos);
    writeMillis("ioMillis", site.ioNanos);
    json.writeEndObject();
  }

  private void write(CancellationSummary cancellation) throws IOException {
    json.writeStartObject();
    json.writeStringField("cause", cancellation.cause);
    json.writeNumberField("count", cancellation.count);
    json.writeStringField("sql", cancellation.sql);
    json.writeStringField("site", cancellation.site);
    json.writeEndObject();
  }

  private void writeMillis(String name, long nanos) throws IOException {
    json.writeFieldName(name);
    json.writeNumber(BigDecimal.valueOf(nanos / 1000, 3).stripTrailingZeros().toPlainString());
  }

  private void writeTexts(String name, List<String> texts) throws IOException {
    json.writeFieldName(name);
    json.writeArray(texts.toArray(new String[0]), 0, texts.size());
  }
}
