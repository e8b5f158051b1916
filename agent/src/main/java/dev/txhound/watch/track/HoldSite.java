package dev.txhound.watch.track;

import static java.util.Objects.requireNonNull;

import dev.txhound.support.KeyedTable;
import dev.txhound.support.Site;
import dev.txhound.support.sample.ShareOfTime;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A line that borrows connections or opens transactions. */
final class HoldSite {
  final Site site;

  /** For keys that it is a part of. */
  final long id;

  /** A whole stack is dear, so only the first hold takes one, and the next after a finding. */
  volatile boolean wantsStack = true;

  private final AtomicReference<@Nullable SiteTotals> transactions = new AtomicReference<>();

  /** Those of the pool that it has used last. Racy: a miss only costs a lookup. */
  @Nullable BorrowTotals latestBorrows;

  private final ShareOfTime ofTransactions = new ShareOfTime();
  private final ShareOfTime ofLeases = new ShareOfTime();

  HoldSite(Site site) {
    this.site = site;
    this.id = KeyedTable.mix(site.toString().hashCode(), site.line());
  }

  SiteTotals transactions() {
    if (transactions.get() == null) {
      transactions.compareAndSet(null, new SiteTotals(site));
    }
    return requireNonNull(transactions.get());
  }

  /** Null if it has only borrowed. */
  @Nullable SiteTotals transactionsIfAny() {
    return transactions.get();
  }

  ShareOfTime databaseShare(Hold hold) {
    return hold instanceof Lease ? ofLeases : ofTransactions;
  }
}
