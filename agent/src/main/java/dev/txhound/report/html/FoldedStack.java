package dev.txhound.report.html;

import dev.txhound.library.Packages;
import dev.txhound.log.field.Field;
import dev.txhound.log.field.FindingFields;
import dev.txhound.report.FindingSummary;
import dev.txhound.report.LoggedFrames;
import dev.txhound.report.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Divides a finding's stacks into runs of the application's frames and of everyone else's. */
final class FoldedStack {

  private static final String[] JDK = {"java.", "jdk.", "sun."};

  private final Set<String> ownClasses = new HashSet<>();
  private final Set<String> ownRoots = new HashSet<>();

  FoldedStack(FindingSummary finding) {
    for (Field<FindingFields, String> field :
        List.of(
            FindingFields.SITE,
            FindingFields.VIA,
            FindingFields.TRANSACTION_SITE,
            FindingFields.HANDED_OFF_AT,
            FindingFields.AWAITED_AT)) {
      if (!finding.first.text(field).isEmpty()) {
        ownClasses.add(finding.site(field).className());
        ownRoots.add(Packages.root(finding.site(field).className()));
      }
    }
  }

  View of(String title, List<String> frames) {
    List<List<String>> runs = new ArrayList<>();
    boolean own = false;
    for (String frame : frames) {
      if (runs.isEmpty() || isOwn(frame) != own) {
        own = isOwn(frame);
        runs.add(new ArrayList<>());
      }
      runs.get(runs.size() - 1).add(frame);
    }
    return new View().with("title", title).each("runs", runs, this::run);
  }

  private View run(List<String> frames) {
    return new View()
        .with("own", isOwn(frames.get(0)))
        .with("label", Words.plural(frames.size(), "library frame"))
        .texts("frames", frames);
  }

  private boolean isOwn(String frame) {
    String type = LoggedFrames.siteOf(frame).className();
    boolean foreign = LoggedFrames.isLibrary(type) || Packages.startsWithAny(type, JDK);
    return !frame.endsWith("(<generated>)")
        && (ownClasses.contains(type) || (!foreign && ownRoots.contains(Packages.root(type))));
  }
}
