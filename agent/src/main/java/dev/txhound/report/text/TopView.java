package dev.txhound.report.text;

import static dev.txhound.log.FindingText.printable;
import static dev.txhound.report.text.Paint.BOLD;
import static dev.txhound.report.text.Paint.RED;
import static dev.txhound.report.text.Paint.YELLOW;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.jr.ob.JSON;
import dev.txhound.log.FindingText;
import dev.txhound.log.LogRecord;
import dev.txhound.report.Words;
import dev.txhound.report.json.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * One look at a running JVM. Connections that are held alike share an entry, so that a full pool
 * fits a screen.
 */
public final class TopView {
  private static final int BAR_COLUMNS = 20;
  private static final int MAX_FINDINGS = 5;
  private static final int MAX_BACKENDS = 8;
  private static final List<String> HELD_ALIKE =
      List.of("site", "holding", "doing", "at", "target", "route", "pool");

  private final boolean coloured;

  private TopView(boolean coloured) {
    this.coloured = coloured;
  }

  public static void writeJson(Map<String, Object> status, PrintWriter out) throws IOException {
    JsonGenerator json = Json.generator(out);
    JSON.std.write(status, json);
    json.flush();
    out.println();
  }

  /** Within so many rows, of which the holders get most. */
  public static List<String> lines(LogRecord status, int rows, boolean coloured) {
    TopView view = new TopView(coloured);
    List<String> lines = new ArrayList<>();
    lines.add(
        view.paint(
            BOLD,
            "txhound "
                + printable(status.text("version"))
                + " in JVM "
                + status.number("pid")
                + ", mode "
                + printable(status.text("mode"))));
    status.list("problems", String.class).forEach(problem -> lines.add("  " + printable(problem)));
    lines.addAll(view.pools(status.items("pools")));
    List<String> findings = view.findings(status.items("findings"));
    int left = Math.max(0, rows - lines.size());
    List<String> holders = view.holders(status.items("transactions"), status.number("open"));
    lines.addAll(cut(holders, left - Math.min(findings.size(), left / 3)));
    lines.addAll(cut(findings, rows - lines.size()));
    return cut(lines, rows);
  }

  private static List<String> cut(List<String> lines, int rows) {
    if (rows <= 0) {
      return List.of();
    }
    if (lines.size() <= rows) {
      return lines;
    }
    List<String> kept = new ArrayList<>(lines.subList(0, rows - 1));
    kept.add("  ... --once shows the rest");
    return kept;
  }

  private List<String> pools(List<LogRecord> pools) {
    List<String> lines = heading(pools.isEmpty() ? "No pool has been used yet" : "Pools");
    int width =
        pools.stream().mapToInt(pool -> printable(pool.text("name")).length()).max().orElse(1);
    for (LogRecord pool : pools) {
      long size = pool.number("size");
      int filled =
          size == 0
              ? 0
              : (int)
                  Math.min(
                      BAR_COLUMNS, Math.ceil(pool.number("inUse") * (double) BAR_COLUMNS / size));
      String line =
          String.format(
              Locale.ROOT,
              "  %-" + Math.max(1, width) + "s  [%s]  %d%s in use, %d waiting, %s%s",
              printable(pool.text("name")),
              "#".repeat(filled) + ".".repeat(BAR_COLUMNS - filled),
              pool.number("inUse"),
              size == 0 ? "" : " of " + size,
              pool.number("waiting"),
              Words.plural(pool.number("timeouts"), "timeout"),
              pool.is("dry") ? "  DRY" : "");
      lines.add(pool.is("dry") ? paint(RED, line) : line);
    }
    return lines;
  }

  private List<String> holders(List<LogRecord> open, long count) {
    List<String> lines =
        heading(
            count == 0
                ? "No transaction is open, and no connection is out"
                : Words.plural(count, "connection") + " held, oldest first");
    Map<List<Object>, List<LogRecord>> groups = new LinkedHashMap<>();
    for (LogRecord row : open) {
      groups
          .computeIfAbsent(
              List.of(HELD_ALIKE.stream().map(row::text).collect(toList()), row.is("inferred")),
              key -> new ArrayList<>())
          .add(row);
    }
    groups.values().forEach(alike -> describe(alike, lines));
    return lines;
  }

  private void describe(List<LogRecord> alike, List<String> lines) {
    LogRecord oldest = alike.get(0);
    boolean inferred = oldest.is("inferred");
    boolean unexplained = inferred && !oldest.has("at");
    String held =
        Words.plural(
            alike.size(),
            oldest.text("holding").equals("transaction") ? "transaction" : "connection");
    lines.add(
        paint(
            YELLOW,
            "  "
                + held
                + (inferred ? ", for over " : alike.size() > 1 ? ", up to " : ", for ")
                + millis(oldest.number("ageMillis"))
                + ", "
                + (unexplained ? "with no thread that shows a sign of it: leaked?" : doing(oldest))
                + (inferred ? " (inferred)" : "")));
    addRow(lines, "at", oldest.text("at"));
    addRow(
        lines,
        inferred
            ? "held by"
            : oldest.text("holding").equals("transaction") ? "began at" : "borrowed at",
        oldest.text("site"));
    addRow(lines, "request", oldest.text("route"));
    addRow(lines, "SQL so far", String.join("; ", oldest.list("sql", String.class)));
    List<String> backends =
        alike.stream()
            .filter(row -> row.has("backendPid"))
            .map(row -> String.valueOf(row.number("backendPid")))
            .collect(toList());
    addRow(
        lines,
        "backend pid",
        backends.stream().limit(MAX_BACKENDS).collect(joining(" "))
            + (backends.size() > MAX_BACKENDS
                ? " and " + (backends.size() - MAX_BACKENDS) + " more"
                : ""));
  }

  private static String doing(LogRecord row) {
    boolean callsTarget = row.text("doing").equals("io") && row.has("target");
    return Words.doing(row) + (callsTarget ? " with " + printable(row.text("target")) : "");
  }

  private List<String> findings(List<LogRecord> findings) {
    List<String> lines = heading(findings.isEmpty() ? "No findings" : "Worst findings");
    for (LogRecord finding : Words.first(MAX_FINDINGS, findings)) {
      lines.add(
          "  "
              + FindingText.headline(finding, finding.is("known"))
              + ": "
              + millis(finding.number("lostMillis"))
              + " lost, "
              + Words.plural(finding.number("count"), "time")
              + (finding.has("target") ? ", " + printable(finding.text("target")) : ""));
      addRow(lines, "at", finding.text("site"));
    }
    return lines;
  }

  private static void addRow(List<String> lines, String label, String text) {
    if (!text.isEmpty()) {
      lines.add("  " + FindingText.row(label, text));
    }
  }

  private static String millis(long millis) {
    return Words.duration(TimeUnit.MILLISECONDS.toNanos(millis));
  }

  private List<String> heading(String title) {
    return new ArrayList<>(List.of("", paint(BOLD, title)));
  }

  private String paint(Paint paint, String text) {
    return paint.on(text, coloured);
  }
}
