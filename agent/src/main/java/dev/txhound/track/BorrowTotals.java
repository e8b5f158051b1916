package dev.txhound.track;

import dev.txhound.log.LogRecord;
import dev.txhound.stack.Site;
import dev.txhound.support.Sum;
import java.util.List;

/** The connections that one site has given back to one pool. */
final class BorrowTotals {
  final Sum heldNanos = new Sum();
  private final Site site;
  private final Sum count = new Sum();
  private final Sum dbNanos = new Sum();
  private final Sum ioNanos = new Sum();

  BorrowTotals(Site site) {
    this.site = site;
  }

  void add(Lease lease, long nowNanos) {
    heldNanos.add(lease.ageNanos(nowNanos));
    dbNanos.add(lease.dbNanos);
    ioNanos.add(lease.ioNanos);
    count.add(1);
  }

  void drainTo(List<LogRecord> items) {
    if (count.hasChanged()) {
      items.add(
          LogRecord.item()
              .with("site", site)
              .with("count", count.drain())
              .with("heldNanos", heldNanos.drain())
              .with("dbNanos", dbNanos.drain())
              .with("ioNanos", ioNanos.drain()));
    }
  }
}
