package dev.txhound.report;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The windows that may be a pool's busiest. Fixing one line can leave the peak to others, so for
 * each line it keeps the window in which the others held most.
 */
public final class Peaks {
  private static final class Best {
    final Window window;
    final double inUse;

    Best(Window window, double inUse) {
      this.window = window;
      this.inUse = inUse;
    }
  }

  private @Nullable Best busiest;
  private @Nullable Best withoutIo;
  private final Map<BorrowSite, Best> without = new HashMap<>();
  private final Set<Window> kept = new LinkedHashSet<>();

  void consider(Window window) {
    Map<BorrowSite, Double> bySite = window.inUseBySite();
    double inIo = 0;
    for (Map.Entry<BorrowSite, Double> held : bySite.entrySet()) {
      BorrowSite site = held.getKey();
      inIo += site.heldNanos > 0 ? held.getValue() * site.ioNanos / site.heldNanos : 0;
      // A line that is new here had no part in any earlier window.
      without.putIfAbsent(site, busiest == null ? new Best(window, -1) : busiest);
    }
    busiest = better(busiest, window, window.inUse());
    withoutIo = better(withoutIo, window, window.inUse() - inIo);
    without.replaceAll(
        (site, best) -> better(best, window, window.inUse() - bySite.getOrDefault(site, 0.0)));
    kept.clear();
    kept.add(busiest.window);
    kept.add(withoutIo.window);
    without.values().forEach(best -> kept.add(best.window));
  }

  private static Best better(@Nullable Best known, Window window, double inUse) {
    return known != null && known.inUse >= inUse ? known : new Best(window, inUse);
  }

  /** The busiest first. */
  public Collection<Window> all() {
    return kept;
  }
}
