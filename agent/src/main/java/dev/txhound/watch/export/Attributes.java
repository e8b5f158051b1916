package dev.txhound.watch.export;

import dev.txhound.log.LogRecord;
import dev.txhound.log.field.FindingFields;
import dev.txhound.support.Site;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A finding as named values, from its description alone, so that the rules on secrets hold. */
final class Attributes {
  private static final Pattern HOST_AND_PORT = Pattern.compile("\\[?([^/#]+?)]?:(\\d{1,5})");

  private Attributes() {}

  /** Texts and longs, under OpenTelemetry's names where it has them. */
  static Map<String, Object> of(LogRecord<FindingFields> finding) {
    Map<String, Object> all = new LinkedHashMap<>();
    all.put("txhound.rule", finding.text(FindingFields.RULE));
    all.put("txhound.level", finding.text(FindingFields.LEVEL));
    all.put("txhound.site", finding.text(FindingFields.SITE));
    all.put("txhound.transaction.site", finding.text(FindingFields.TRANSACTION_SITE));
    all.put("txhound.target", finding.text(FindingFields.TARGET));
    Site site = Site.parse(finding.text(FindingFields.SITE));
    all.put("code.function.name", site.className() + "." + site.method());
    all.put("code.file.path", site.file());
    if (site.line() > 0) {
      all.put("code.line.number", (long) site.line());
    }
    Matcher server = HOST_AND_PORT.matcher(finding.text(FindingFields.TARGET));
    if (server.matches()) {
      all.put("server.address", server.group(1));
      all.put("server.port", Long.valueOf(server.group(2)));
    }
    all.values().removeIf(""::equals);
    return all;
  }
}
