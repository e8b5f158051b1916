package dev.txhound.report;

import dev.txhound.log.field.FindingFields;
import dev.txhound.support.config.Rule;

/** A finding that is another's effect, and so stands under that one. */
public final class Explained {
  public final FindingSummary finding;
  public final FindingSummary by;

  Explained(FindingSummary finding, FindingSummary by) {
    this.finding = finding;
    this.by = by;
  }

  /** Whether it is about another transaction or borrow than its cause. */
  public boolean isElsewhere() {
    return !finding
        .first
        .text(FindingFields.TRANSACTION_SITE)
        .equals(by.first.text(FindingFields.TRANSACTION_SITE));
  }

  boolean queuedForLock() {
    return isElsewhere() && finding.isOf(Rule.LONG_TRANSACTION) && by.blocksOthers();
  }
}
