package dev.txhound.verdict;

import static java.util.Objects.requireNonNull;

import dev.txhound.finding.Cause;
import dev.txhound.finding.Finding;
import dev.txhound.finding.Findings;
import dev.txhound.gate.Gate;
import dev.txhound.track.Hold;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The findings of one transaction or lease, and what may yet become one. Most holds never need any.
 */
public final class HoldFindings {
  /** The work that the hold has handed off. */
  public interface HandOffs {
    /** The I/O of those of its tasks that are running. */
    Collection<HoldIo> running();

    /** Called now and then, since a wait for a hung call never ends. */
    void catchUp();

    void holdEnded();
  }

  /** Finds or makes the findings of a hold. */
  public static final class Source {
    private final Findings findings;
    private final Gate gate;

    public Source(Findings findings, Gate gate) {
      this.findings = findings;
      this.gate = gate;
    }

    boolean isKnown(Cause cause) {
      return findings.has(cause);
    }

    public HoldFindings of(Hold hold) {
      if (ifAny(hold) == null) {
        hold.offerNotes(new HoldFindings(hold, findings, gate));
      }
      return requireNonNull(ifAny(hold));
    }
  }

  public final Hold hold;

  /** Of the work that has the hold. */
  final HoldIo holdIo = new HoldIo(this, null);

  private final Findings findings;
  private final Gate gate;
  private final Set<Finding> counted = ConcurrentHashMap.newKeySet();
  private final Set<Finding> blocked = ConcurrentHashMap.newKeySet();
  private final Map<Finding, Gate.Charge> charges = new ConcurrentHashMap<>(0);

  /** Null before the first hand-off and after the hold's end. */
  public final AtomicReference<@Nullable HandOffs> handOffs = new AtomicReference<>();

  volatile @Nullable DelayedCause borrow;
  final AtomicBoolean judgedAsLong = new AtomicBoolean();
  final AtomicLong bookedOverrunNanos = new AtomicLong();
  volatile @Nullable Finding longFinding;

  /**
   * Since when it has been seen without its thread or request. The inspector's thread uses this.
   */
  @Nullable Long orphanedNanos;

  private HoldFindings(Hold hold, Findings findings, Gate gate) {
    this.gate = gate;
    this.hold = hold;
    this.findings = findings;
  }

  public static @Nullable HoldFindings ifAny(Hold hold) {
    return (HoldFindings) hold.notes();
  }

  /** A finding counts once a hold. */
  public Finding count(Cause cause) {
    Finding finding = findings.of(cause);
    if (counted.add(finding)) {
      finding.count.add(1);
      Gate.Charge charge = gate.charge(finding, cause);
      if (charge != null) {
        charges.put(finding, charge);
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

  List<HoldIo> allIo() {
    List<HoldIo> all = new ArrayList<>(handedOffIo());
    all.add(0, holdIo);
    return all;
  }

  Collection<HoldIo> handedOffIo() {
    HandOffs known = handOffs.get();
    return known == null ? List.of() : known.running();
  }
}
