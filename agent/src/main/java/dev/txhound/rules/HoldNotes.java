package dev.txhound.rules;

import static java.util.Objects.requireNonNull;

import dev.txhound.track.Hold;
import dev.txhound.track.WeakIdentityMap;
import dev.txhound.track.Worker;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the rules remember about one transaction or lease. Most never need any. */
final class HoldNotes {
  final Hold hold;

  /** Of the thread that has the hold. */
  final Trail trail = new Trail(this, null);

  /** Of the handed-off work that is running, by what a wait for it is given. */
  final WeakIdentityMap<Trail> handedOff = new WeakIdentityMap<>();

  private final Findings findings;
  private final Set<Finding> counted = ConcurrentHashMap.newKeySet();
  private final Set<Finding> blocked = ConcurrentHashMap.newKeySet();
  private final Map<Finding, Gate.Charge> charges = new ConcurrentHashMap<>(0);

  /** Null before the first hand-off and after the hold's end. */
  final AtomicReference<@Nullable Waits> waits = new AtomicReference<>();

  volatile @Nullable Postponed borrow;
  final AtomicBoolean judgedAsLong = new AtomicBoolean();
  final AtomicLong bookedOverrunNanos = new AtomicLong();
  volatile @Nullable Finding longFinding;

  /** The thread whose request ended with this hold open. */
  volatile @Nullable Worker leftBy;

  /** Since when it has been seen without its thread or request. The overseer's thread uses this. */
  @Nullable Long orphanedNanos;

  private HoldNotes(Hold hold, Findings findings) {
    this.hold = hold;
    this.findings = findings;
  }

  static @Nullable HoldNotes ifAny(Hold hold) {
    return (HoldNotes) hold.notes();
  }

  static HoldNotes of(Hold hold, Findings findings) {
    if (ifAny(hold) == null) {
      hold.offerNotes(new HoldNotes(hold, findings));
    }
    return requireNonNull(ifAny(hold));
  }

  /** A finding counts once a hold. */
  Finding count(Cause cause) {
    Finding finding = findings.of(cause);
    if (counted.add(finding)) {
      finding.count.add(1);
      if (finding.offends && findings.gate.isArmed()) {
        charges.put(finding, findings.gate.charge(finding, cause));
      }
    }
    return finding;
  }

  void countBlocked(Cause cause) {
    Finding finding = findings.of(cause);
    if (blocked.add(finding)) {
      finding.blocked.add(1);
    }
    count(cause);
  }

  void takeBack(Account account) {
    account.withdrawn = true;
    Finding finding = account.finding();
    if (finding != null && counted.remove(finding)) {
      finding.count.add(-1);
      Gate.Charge charge = charges.remove(finding);
      if (charge != null) {
        charge.count.decrementAndGet();
      }
    }
  }

  void forEachTrail(Consumer<Trail> action) {
    action.accept(trail);
    handedOff.values().forEach(action);
  }

  @Nullable Dependencies dependencies() {
    Waits known = waits.get();
    return known == null ? null : known.dependencies;
  }
}
