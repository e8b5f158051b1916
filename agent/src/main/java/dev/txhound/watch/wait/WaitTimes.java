package dev.txhound.watch.wait;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.support.config.Rule;
import dev.txhound.watch.finding.Cause;
import dev.txhound.watch.verdict.HoldFindings;
import dev.txhound.watch.verdict.Share;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The time of one waiter's mere waits, by line. It is used only inside {@link #change}. */
final class WaitTimes {
  private static final int MAX_PLACES = 32;

  /** One line that waits, and for how long it has. */
  static final class Place {
    final Cause cause;
    long nanos;
    private @Nullable Share share;

    private Place(Cause cause) {
      this.cause = cause;
    }
  }

  private final HoldFindings findings;
  private final Lock lock = new ReentrantLock();

  /** The time of waits that were too short for a look at the stack. */
  private long unplacedNanos;

  /**
   * Of waits that no hook saw: their time, at what total the stack is next looked at, and its
   * place.
   */
  long sampledNanos;

  long unplacedSampledNanos;
  long nextLookNanos;
  @Nullable Place sampledAt;

  /** By {@link CallStack#entry}. */
  private final Map<String, Place> places = new LinkedHashMap<>();

  WaitTimes(HoldFindings findings) {
    this.findings = findings;
  }

  /** Any thread may call. The findings then follow. */
  void change(long thresholdNanos, Consumer<WaitTimes> change) {
    lock.lock();
    try {
      change.accept(this);
      settle(thresholdNanos);
    } finally {
      lock.unlock();
    }
  }

  /** False if it is too much to go without a place. */
  boolean keeps(long nanos, long atMostNanos) {
    boolean keeps = unplacedNanos + nanos <= atMostNanos;
    unplacedNanos += keeps ? nanos : 0;
    return keeps;
  }

  /** With all that has no place yet. Null stands for one that is excused. */
  void place(@Nullable Place place, long nanos) {
    if (place != null) {
      place.nanos += nanos + unplacedNanos;
    }
    unplacedNanos = 0;
  }

  Place placeOf(CallStack frames, Way way) {
    String entry = frames.entry();
    Place place = places.get(entry);
    if (place == null && places.size() >= MAX_PLACES) {
      return longest();
    }
    if (place == null) {
      place = new Place(findings.causeAt(Rule.WAIT_IN_TRANSACTION, frames).doing(way.text()));
      places.put(entry, place);
    }
    return place;
  }

  boolean hasPlaces() {
    return !places.isEmpty();
  }

  /** Takes the time of earlier waits at these frames, which were for the same answer. */
  long drain(CallStack frames) {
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
  private void settle(long thresholdNanos) {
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
        place.share = findings.count(place.cause);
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
        findings.takeBack(share);
      }
    }
  }
}
