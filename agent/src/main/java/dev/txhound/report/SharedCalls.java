package dev.txhound.report;

import dev.txhound.log.field.FindingFields;
import dev.txhound.support.Site;
import dev.txhound.support.config.Rule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes one entry of a call that many openers reach. */
final class SharedCalls {
  /** Two callers of a generic helper are more likely two things to fix than one. */
  private static final int MIN_OPENERS = 3;

  private SharedCalls() {}

  static List<Entry> merge(List<Entry> causes) {
    Map<List<String>, List<Entry>> byCall = new LinkedHashMap<>();
    for (Entry cause : causes) {
      byCall.computeIfAbsent(key(cause.lead), key -> new ArrayList<>()).add(cause);
    }
    List<Entry> entries = new ArrayList<>();
    for (List<Entry> alike : byCall.values()) {
      Entry shared = new Entry(alike);
      entries.addAll(shared.openers() >= MIN_OPENERS ? List.of(shared) : alike);
    }
    entries.sort(Entry.COSTLIEST_FIRST);
    return entries;
  }

  /** A finding that is about no one call shares its key with no other. */
  static List<String> key(FindingSummary finding) {
    Site site = finding.site(FindingFields.SITE);
    boolean isCall =
        !finding.isOf(Rule.LONG_TRANSACTION)
            && !finding.isAboutIdleConnection()
            && !finding.isOverflow()
            && site != Site.UNKNOWN;
    return isCall
        ? List.of(finding.headline(), finding.first.text(FindingFields.TARGET), site.methodId())
        : List.of(finding.first.text(FindingFields.IDENTITY));
  }
}
