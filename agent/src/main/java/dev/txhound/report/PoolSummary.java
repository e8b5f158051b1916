package dev.txhound.report;

import dev.txhound.log.LogRecord;
import dev.txhound.log.field.BorrowFields;
import dev.txhound.log.field.PoolFields;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What was measured of one pool, in all the JVMs that had it. */
public final class PoolSummary {
  private static final int MAX_SITES = 500;
  private static final int MAX_DRY_SPELLS = 20;

  public final String service;
  public final String name;

  /** Zero if unknown. */
  public final long size;

  /** Whether its name needs that of its service. */
  boolean amongOtherServices;

  public final Timeline timeline = new Timeline();
  public final Peaks peaks = new Peaks();
  public final Map<String, BorrowSite> sites = new LinkedHashMap<>();

  public boolean hasMoreOutages;

  /** The worst moment of each outage, by its waiting threads, and the worst of those first. */
  public final List<DrySpell> worstDrySpells = new ArrayList<>();

  private final Map<JvmSummary, Traffic> trafficByJvm = new LinkedHashMap<>();

  // A fleet's nanoseconds over some months would overflow a long.
  public double busyNanos;
  double borrowNanos;
  public long maxBorrowNanos;
  public long maxInUse;
  public long maxWaiting;
  public long dryMillis;
  public long borrows;
  public long timeouts;

  PoolSummary(String service, String name, long size) {
    this.service = service;
    this.name = name;
    this.size = size;
  }

  void addSpan(LogRecord<PoolFields> record, JvmSummary jvm) {
    Span span = new Span(record);
    busyNanos += span.busyNanos;
    borrowNanos += (double) record.number(PoolFields.BORROW_NANOS);
    maxBorrowNanos = Math.max(maxBorrowNanos, record.number(PoolFields.MAX_BORROW_NANOS));
    maxInUse = Math.max(maxInUse, span.maxInUse);
    maxWaiting = Math.max(maxWaiting, span.maxWaiting);
    dryMillis += span.dryMillis;
    borrows += record.number(PoolFields.BORROWS);
    timeouts += span.timeouts;
    timeline.add(span);
    Traffic traffic =
        trafficByJvm.computeIfAbsent(
            jvm, key -> new Traffic(jvm, this, record.text(PoolFields.DATABASE)));
    traffic.begin(span);
    for (LogRecord<BorrowFields> returned : record.items(PoolFields.SITES)) {
      BorrowSite site =
          Bounded.entry(
              sites, MAX_SITES, returned.text(BorrowFields.SITE), Bounded.OTHER, BorrowSite::new);
      traffic.count(
          site,
          site.add(returned),
          (double) Math.max(0, returned.number(BorrowFields.HELD_NANOS)),
          span);
    }
    if (record.has(PoolFields.NOT_GIVEN_BACK)) {
      traffic.noteNotGivenBack(record.items(PoolFields.NOT_GIVEN_BACK));
    }
    traffic.end(span);
  }

  void addDrySpell(DrySpell spell) {
    maxInUse = Math.max(maxInUse, spell.inUse);
    maxWaiting = Math.max(maxWaiting, spell.waiting);
    DrySpell worst = spell;
    for (Iterator<DrySpell> kept = worstDrySpells.iterator(); kept.hasNext(); ) {
      DrySpell other = kept.next();
      if (other.isInOutageOf(worst)) {
        worst = worst.with(other);
        kept.remove();
      }
    }
    worstDrySpells.add(worst);
    worstDrySpells.sort(DrySpell.WORST_FIRST);
    if (worstDrySpells.size() > MAX_DRY_SPELLS) {
      worstDrySpells.remove(MAX_DRY_SPELLS);
      hasMoreOutages = true;
    }
  }

  /** One for each JVM. */
  public Collection<Traffic> traffic() {
    return trafficByJvm.values();
  }

  public int jvmsAtOnce() {
    return Overlap.heaviest(traffic(), each -> 1).size();
  }

  /** A borrow can also fail because the database is down, so timeouts alone do not tell. */
  public boolean ranDry() {
    return dryMillis > 0 || !worstDrySpells.isEmpty();
  }

  public long returned() {
    return sites.values().stream().mapToLong(site -> site.count).sum();
  }

  /** The connections that were still out when the logs ended. */
  public long unreturned() {
    return Math.max(0, borrows - returned());
  }

  /** How long those had been out. */
  public double unreturnedNanos() {
    return Math.max(
        0, busyNanos - sites.values().stream().mapToDouble(site -> site.heldNanos).sum());
  }

  public double meanBorrowNanos() {
    return borrows + timeouts > 0 ? borrowNanos / (double) (borrows + timeouts) : 0;
  }

  public String title() {
    return service.isEmpty() || !amongOtherServices ? name : name + " of " + service;
  }
}
