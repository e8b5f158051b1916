package dev.txhound.watch.track;

import dev.txhound.log.LogRecord;
import dev.txhound.log.field.BorrowFields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A pool's connections that were found idle or leaked, and that nobody has given back. */
final class NeglectedLeases {
  private final Set<Lease> leases = ConcurrentHashMap.newKeySet();

  /** By line, those whose connection has been closed. Only the log's thread uses this. */
  private final Map<String, Long> lost = new HashMap<>();

  void add(Lease lease) {
    leases.add(lease);
  }

  /** How many there are now, by the line that borrowed them. */
  List<LogRecord<BorrowFields>> count() {
    for (Lease lease : List.copyOf(leases)) {
      if (lease.hasEnded() && leases.remove(lease) && !lease.wasGivenBack) {
        lost.merge(lease.site().toString(), 1L, Long::sum);
      }
    }
    Map<String, Long> out = new HashMap<>(lost);
    leases.forEach(lease -> out.merge(lease.site().toString(), 1L, Long::sum));
    List<LogRecord<BorrowFields>> items = new ArrayList<>();
    out.forEach(
        (site, count) ->
            items.add(
                LogRecord.<BorrowFields>item()
                    .with(BorrowFields.SITE, site)
                    .with(BorrowFields.COUNT, count)));
    return items;
  }
}
