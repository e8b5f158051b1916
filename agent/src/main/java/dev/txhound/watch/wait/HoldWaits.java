package dev.txhound.watch.wait;

import static java.util.Objects.requireNonNull;

import dev.txhound.watch.track.Hold;
import dev.txhound.watch.verdict.HoldFindings;
import dev.txhound.watch.verdict.HoldIo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** What one hold has handed off, whom it has woken, and the wait that its holder is in. */
final class HoldWaits extends Waiter implements HoldFindings.Waiting {
  private static final int MAX_REACHED = 256;
  private static final int[] NOTHING = {};

  final HoldFindings findings;
  final Asker asker = new Asker(this);
  private final Waits waits;

  /** The newest. Racy where work shares the hold: one that is lost is only made again. */
  private @Nullable HandOffSite sites;

  private int handOffs;

  /** Its tasks that are running and have done I/O or waited. Null until there is one. */
  private final AtomicReference<@Nullable Set<Errand>> running = new AtomicReference<>();

  /** The identity hashes of the threads that it has woken, and of where its requests went. */
  private final AtomicReference<int[]> reached = new AtomicReference<>(NOTHING);

  HoldWaits(HoldFindings findings, Waits waits) {
    this.findings = findings;
    this.waits = waits;
  }

  static @Nullable HoldWaits ifAny(@Nullable Hold hold) {
    HoldFindings findings = hold == null ? null : HoldFindings.ifAny(hold);
    return findings == null ? null : (HoldWaits) findings.waiting();
  }

  @Override
  HoldIo io() {
    return findings.holdIo;
  }

  int handOffs() {
    return handOffs;
  }

  HandOffSite handsOffAt(HandOffPlace place) {
    handOffs++;
    HandOffSite site = sites;
    while (site != null && site.key != place.key) {
      site = site.older;
    }
    if (site == null) {
      site = new HandOffSite(this, place, sites);
      sites = site;
    }
    return site;
  }

  Set<Errand> running() {
    if (running.get() == null) {
      running.compareAndSet(null, ConcurrentHashMap.newKeySet());
    }
    return requireNonNull(running.get());
  }

  Set<Errand> runningIfAny() {
    return Objects.requireNonNullElse(running.get(), Set.of());
  }

  /** Stands for a queue or a semaphore to which the holder itself has given something. */
  static int asGivenTo(Object shared) {
    return ~System.identityHashCode(shared);
  }

  void reaches(int hash) {
    for (int[] known = requireNonNull(reached.get());
        hash != 0 && known.length < MAX_REACHED && !hasReached(hash);
        known = requireNonNull(reached.get())) {
      int[] more = Arrays.copyOf(known, known.length + 1);
      more[known.length] = hash;
      reached.compareAndSet(known, more);
    }
  }

  boolean hasReached(int hash) {
    for (int known : requireNonNull(reached.get())) {
      if (known == hash) {
        return true;
      }
    }
    return false;
  }

  /** Whether it has woken the work that left this, or handed that something. */
  boolean hasAskedFor(Note note) {
    boolean asked = note.has(asker);
    for (int i = 0; !asked && note.answer != null && i < note.answer.reachedBy.length; i++) {
      asked = hasReached(note.answer.reachedBy[i]);
    }
    return asked;
  }

  @Override
  public List<HoldIo> handedOffIo() {
    List<HoldIo> all = new ArrayList<>(0);
    for (Errand errand : runningIfAny()) {
      all.add(errand.io());
    }
    return all;
  }

  @Override
  public @Nullable String state() {
    Wait wait = open;
    return wait == null ? null : wait.way.text();
  }

  @Override
  public void catchUp() {
    for (Errand errand : runningIfAny()) {
      // No hook sees a virtual thread end.
      if (!errand.thread.isAlive()) {
        errand.finish(null);
      }
    }
    Wait wait = open;
    if (wait != null) {
      waits.catchUp(wait);
    }
  }

  @Override
  public void holdEnded() {
    asker.hold = null;
    if (open != null) {
      open = null;
    }
    for (HandOffSite site = sites; site != null; site = site.older) {
      site.holdEnded();
    }
    end();
    if (running.get() != null) {
      running().forEach(Errand::publishDelayed);
      running().clear();
    }
  }
}
