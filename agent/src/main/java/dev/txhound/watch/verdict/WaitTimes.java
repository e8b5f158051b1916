package dev.txhound.watch.verdict;

import dev.txhound.analysis.stack.Frames;
import dev.txhound.support.config.Rule;
import dev.txhound.watch.finding.Cause;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The waits of one hold's work, or of one task that it handed off. Whoever changes more than {@link
 * #open} has the lock.
 */
final class WaitTimes {
  private static final int MAX_PLACES = 32;

  /** One line that waits, and for how long it has. */
  static final class Place {
    final Cause cause;
    private long nanos;
    private @Nullable Share share;

    private Place(Cause cause) {
      this.cause = cause;
    }
  }

  final HoldIo io;
  final Lock lock = new ReentrantLock();
  volatile @Nullable OpenWait open;

  /** The time of waits that were too short for a look at the stack. */
  long unplacedNanos;

  /** Takes the time so far of a wait that still lasts, and is null before anybody has looked. */
  @Nullable LongConsumer provisional;

  long provisionalNanos;

  /**
   * Of waits that no hook saw: their time, at what total the stack is next looked at, and its
   * place.
   */
  long sampledNanos;

  long unplacedSampledNanos;
  long nextLookNanos;
  @Nullable Place sampledAt;

  /** By {@link Frames#entry}. */
  private final Map<String, Place> places = new LinkedHashMap<>();

  WaitTimes(HoldIo io) {
    this.io = io;
  }

  Place placeOf(Frames frames, WaitKind kind) {
    String entry = frames.entry();
    Place place = places.get(entry);
    if (place == null && places.size() >= MAX_PLACES) {
      return longest();
    }
    if (place == null) {
      place = new Place(io.notes.causeAt(Rule.WAIT_IN_TRANSACTION, frames).doing(kind.text));
      places.put(entry, place);
    }
    return place;
  }

  boolean hasPlaces() {
    return !places.isEmpty();
  }

  void add(Place place, long nanos) {
    place.nanos += nanos;
  }

  /** Takes the time of earlier waits at these frames, which were for the same answer. */
  long drain(Frames frames) {
    Place place = places.isEmpty() ? null : places.get(frames.entry());
    long nanos = unplacedNanos + (place == null ? 0 : place.nanos);
    unplacedNanos = 0;
    if (place != null) {
      place.nanos = 0;
    }
    return nanos;
  }

  long totalNanos() {
    long nanos = unplacedNanos;
    for (Place place : places.values()) {
      nanos += place.nanos;
    }
    return nanos;
  }

  private Place longest() {
    return Collections.max(places.values(), Comparator.comparingLong(place -> place.nanos));
  }

  /**
   * Past the threshold, the line that waited longest is a finding, and so is each that passes it
   * alone. The time of the others goes to the first.
   */
  void settle(long thresholdNanos) {
    if (places.isEmpty()) {
      return;
    }
    long total = totalNanos();
    Place longest = longest();
    Map<Share, Long> due = new HashMap<>();
    long rest = total;
    for (Place place : places.values()) {
      if (place.share != null) {
        due.putIfAbsent(place.share, 0L);
      }
      if (total <= thresholdNanos || place.nanos <= (place == longest ? 0 : thresholdNanos)) {
        place.share = null;
        continue;
      }
      if (place.share == null) {
        place.share = io.notes.count(place.cause);
      }
      due.merge(place.share, place.nanos, Long::sum);
      rest -= place.nanos;
    }
    if (longest.share != null) {
      due.merge(longest.share, rest, Long::sum);
    }
    // Two lines of one method have one share.
    for (Map.Entry<Share, Long> owed : due.entrySet()) {
      Share share = owed.getKey();
      share.bookInAll(share.finding.waitNanos, owed.getValue());
      if (owed.getValue() == 0) {
        io.notes.takeBack(share);
      }
    }
  }

  /** So that it keeps no class or object of the host's alive. */
  void holdEnded() {
    places.clear();
    open = null;

    provisional = null;
    sampledAt = null;
  }
}
