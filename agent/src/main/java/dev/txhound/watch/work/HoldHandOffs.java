package dev.txhound.watch.work;

import dev.txhound.watch.track.Hold;
import dev.txhound.watch.verdict.HoldFindings;
import dev.txhound.watch.verdict.HoldIo;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What one hold has handed off. Most of that does no I/O, and then this is all that is kept. */
final class HoldHandOffs implements HoldFindings.HandOffs {
  /** This many of its first hand-offs are told apart by their number. */
  private static final int NUMBERED = 32;

  private static final AtomicReferenceFieldUpdater<HoldHandOffs, @Nullable Waits> WAITS =
      AtomicReferenceFieldUpdater.newUpdater(HoldHandOffs.class, Waits.class, "waits");

  final HoldFindings notes;
  private final Function<HoldFindings, Waits> newWaits;

  /** The newest. Racy where work shares the hold: one that is lost is only made again. */
  private @Nullable HandOffSite sites;

  private int count;
  private volatile @Nullable Waits waits;

  HoldHandOffs(HoldFindings notes, Function<HoldFindings, Waits> newWaits) {
    this.notes = notes;
    this.newWaits = newWaits;
  }

  /** Null unless the hold has handed something off, and still lasts. */
  static @Nullable HoldHandOffs of(@Nullable Hold hold) {
    HoldFindings findings = hold == null ? null : HoldFindings.ifAny(hold);
    return findings == null ? null : (HoldHandOffs) findings.handOffs.get();
  }

  /** That of its next hand-off. */
  int number() {
    return count;
  }

  @Nullable HandOffSite known(HandOffPlace place) {
    HandOffSite site = sites;
    while (site != null && site.key != place.key) {
      site = site.older;
    }
    return site;
  }

  HandOffSite nextAt(HandOffPlace place) {
    count = Math.min(count + 1, NUMBERED);
    HandOffSite site = known(place);
    if (site == null) {
      site = new HandOffSite(this, place, sites);
      sites = site;
    }
    return site;
  }

  /** Null once the hold has ended. */
  @Nullable Waits waits() {
    if (waits == null && notes.handOffs.get() == this) {
      WAITS.compareAndSet(this, null, newWaits.apply(notes));
    }
    return waitsIfAny();
  }

  @Nullable Waits waitsIfAny() {
    return notes.handOffs.get() == this ? waits : null;
  }

  @Override
  public Collection<HoldIo> running() {
    Waits known = waits;
    return known == null ? List.of() : known.running();
  }

  @Override
  public void catchUp() {
    Waits known = waits;
    if (known != null) {
      known.catchUp();
    }
  }

  @Override
  public void holdEnded() {
    for (HandOffSite site = sites; site != null; site = site.older) {
      site.place = null;
    }
    Waits known = waits;
    if (known != null) {
      known.holdEnded();
      waits = null;
    }
  }
}
