package dev.txhound.watch.track;

import dev.txhound.log.LogRecord;
import dev.txhound.log.field.BorrowFields;
import dev.txhound.support.Site;
import dev.txhound.support.Sum;
import java.util.List;

/** The connections that one site has given back to one pool. */
final class BorrowTotals {
  final Pool pool;
  final Sum heldNanos = new Sum();
  private final Site site;
  private final Sum count = new Sum();
  private final Sum dbNanos = new Sum();
  private final Sum ioNanos = new Sum();

  BorrowTotals(Pool pool, Site site) {
    this.pool = pool;
    this.site = site;
  }

  void add(Lease lease, long nowNanos) {
    heldNanos.add(lease.ageNanos(nowNanos));
    dbNanos.add(lease.dbNanos);
    ioNanos.add(lease.ioNanos);
    count.add(1);
  }

  void drainTo(List<LogRecord<BorrowFields>> items) {
    if (count.hasChanged()) {
      items.add(
          LogRecord.<BorrowFields>item()
              .with(BorrowFields.SITE, site.toString())
              .with(BorrowFields.COUNT, count.drain())
              .with(BorrowFields.HELD_NANOS, heldNanos.drain())
              .with(BorrowFields.DB_NANOS, dbNanos.drain())
              .with(BorrowFields.IO_NANOS, ioNanos.drain()));
    }
  }
}
