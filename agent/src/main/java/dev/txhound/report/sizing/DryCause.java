package dev.txhound.report.sizing;

import static dev.txhound.report.Words.duration;
import static dev.txhound.report.Words.shortSite;
import static java.util.Comparator.comparingLong;

import dev.txhound.log.LogRecord;
import dev.txhound.log.field.DryHolderFields;
import dev.txhound.log.field.FindingFields;
import dev.txhound.report.DrySpell;
import dev.txhound.report.FindingSummary;
import dev.txhound.report.PoolSummary;
import dev.txhound.support.config.Rule;
import java.util.List;
import java.util.Optional;

/** Names the lock, leak or wait that drained a pool, where its holders would name only victims. */
final class DryCause {
  private DryCause() {}

  /** Empty unless the costliest of the pool's burdens explains why it ran dry. */
  static Optional<String> sentence(List<Burden> burdens) {
    return burdens.stream()
        .max(comparingLong(burden -> burden.share.lostNanos()))
        .filter(DryCause::filledThePool)
        .flatMap(DryCause::inWords);
  }

  /** It must account for half the pool, both in time and at a moment when the pool was dry. */
  private static boolean filledThePool(Burden burden) {
    PoolSummary pool = burden.pool;
    double dryNanos = (double) pool.dryMillis * 1e6 * (double) pool.maxInUse;
    return pool.ranDry()
        && (double) burden.share.lostNanos() > dryNanos / 2
        && (pool.worstDrySpells.isEmpty()
            || pool.worstDrySpells.stream().anyMatch(spell -> heldHalf(burden, spell)));
  }

  private static boolean heldHalf(Burden burden, DrySpell spell) {
    long own = 0;
    long queued = 0;
    for (LogRecord<DryHolderFields> holder : spell.holders) {
      if (holder.text(DryHolderFields.SITE).equals(burden.line)) {
        own += holder.number(DryHolderFields.COUNT);
      } else if (mostlyBlocks(burden) && holder.text(DryHolderFields.DOING).equals("database")) {
        queued += holder.number(DryHolderFields.COUNT);
      }
    }
    return own > 0 && 2 * (own + queued) >= spell.inUse;
  }

  private static boolean mostlyBlocks(Burden burden) {
    return 2 * burden.share.blockingNanos() > burden.share.lostNanos();
  }

  /** Empty for a call or a slow statement, which the pool's holders already show. */
  private static Optional<String> inWords(Burden burden) {
    FindingSummary finding = burden.finding;
    String opener = shortSite(finding.first.text(FindingFields.TRANSACTION_SITE));
    String site = shortSite(finding.first.text(FindingFields.SITE));
    String lost = ", for " + duration(burden.share.lostNanos()) + " in all.";
    if (mostlyBlocks(burden)) {
      return Optional.of(
          opener
              + " held row locks"
              + meanwhile(finding)
              + ", and other transactions queued behind it for "
              + duration(burden.share.blockingNanos())
              + " in all (inferred).");
    } else if (burden.leaked() > 0) {
      return Optional.of(SizingWords.leak(burden));
    } else if (finding.isAboutIdleConnection()) {
      return Optional.of(
          opener + (finding.isLeak() ? " leaked connections" : " kept idle connections") + lost);
    } else if (finding.isOf(Rule.WAIT_IN_TRANSACTION)) {
      return Optional.of(
          opener
              + " kept its connections while it waited"
              + (site.equals(opener) ? "" : " in " + site)
              + lost);
    }
    return Optional.empty();
  }

  private static String meanwhile(FindingSummary finding) {
    String target = finding.first.text(FindingFields.TARGET);
    if (!target.isEmpty()) {
      return " during I/O with " + target;
    } else if (finding.isLeak()) {
      return " in a leaked transaction";
    }
    return finding.isOf(Rule.WAIT_IN_TRANSACTION) ? " while it waited" : "";
  }
}
