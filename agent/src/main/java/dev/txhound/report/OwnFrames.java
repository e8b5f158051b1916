package dev.txhound.report;

import dev.txhound.log.field.Field;
import dev.txhound.log.field.FindingFields;
import dev.txhound.support.library.Packages;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells the application's frames in a finding's stacks, by the packages of its sites. */
public final class OwnFrames {
  private static final String[] JDK = {"java.", "jdk.", "sun."};

  private final Set<String> ownClasses = new HashSet<>();
  private final Set<String> ownRoots = new HashSet<>();

  public OwnFrames(FindingSummary finding) {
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

  public boolean isOwn(String frame) {
    String type = LoggedFrames.siteOf(frame).className();
    boolean foreign = LoggedFrames.isLibrary(type) || Packages.startsWithAny(type, JDK);
    return !frame.endsWith("(<generated>)")
        && (ownClasses.contains(type) || (!foreign && ownRoots.contains(Packages.root(type))));
  }
}
