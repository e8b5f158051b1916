package dev.txhound.verdict;

import static java.util.Objects.requireNonNull;

import dev.txhound.finding.Cause;
import dev.txhound.finding.Finding;
import dev.txhound.finding.Findings;
import dev.txhound.gate.Gate;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.track.Hold;
import dev.txhound.track.Holder;
import dev.txhound.work.WaitGraph;
import dev.txhound.work.Waits;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the rules remember about one transaction or lease. Most never need any. */
public final class HoldFindings {
  public final Hold hold;

  /** Of the thread that has the hold. */
  final HoldIo holdIo = new HoldIo(this, null);

  /** Of the handed-off work that is running, by what a wait for it is given. */
  public final WeakIdentityMap<HoldIo> handedOff = new WeakIdentityMap<>();

  private final Findings findings;
  private final Set<Finding> counted = ConcurrentHashMap.newKeySet();
  private final Set<Finding> blocked = ConcurrentHashMap.newKeySet();
  private final Map<Finding, Gate.Charge> charges = new ConcurrentHashMap<>(0);

  /** Null before the first hand-off and after the hold's end. */
  public final AtomicReference<@Nullable Waits> waits = new AtomicReference<>();

  volatile @Nullable DelayedCause borrow;
  final AtomicBoolean judgedAsLong = new AtomicBoolean();
  final AtomicLong bookedOverrunNanos = new AtomicLong();
  volatile @Nullable Finding longFinding;

  /** The thread whose request ended with this hold open. */
  volatile @Nullable Holder leftBy;

  /** Since when it has been seen without its thread or request. The overseer's thread uses this. */
  @Nullable Long orphanedNanos;

  private HoldFindings(Hold hold, Findings findings) {
    this.hold = hold;
    this.findings = findings;
  }

  public static @Nullable HoldFindings ifAny(Hold hold) {
    return (HoldFindings) hold.notes();
  }

  public static HoldFindings of(Hold hold, Findings findings) {
    if (ifAny(hold) == null) {
      hold.offerNotes(new HoldFindings(hold, findings));
    }
    return requireNonNull(ifAny(hold));
  }

  /** A finding counts once a hold. */
  public Finding count(Cause cause) {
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

  void takeBack(IoCost cost) {
    cost.withdrawn = true;
    Finding finding = cost.finding();
    if (finding != null && counted.remove(finding)) {
      finding.count.add(-1);
      Gate.Charge charge = charges.remove(finding);
      if (charge != null) {
        charge.count.decrementAndGet();
      }
    }
  }

  void forEachIo(Consumer<HoldIo> action) {
    action.accept(holdIo);
    handedOff.values().forEach(action);
  }

  public @Nullable WaitGraph dependencies() {
    Waits known = waits.get();
    return known == null ? null : known.dependencies;
  }
}
