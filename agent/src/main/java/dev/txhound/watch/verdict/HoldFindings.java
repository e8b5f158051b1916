package dev.txhound.watch.verdict;

import static java.util.Objects.requireNonNull;

import dev.txhound.analysis.stack.Frames;
import dev.txhound.support.Site;
import dev.txhound.support.config.Rule;
import dev.txhound.watch.finding.Cause;
import dev.txhound.watch.finding.Finding;
import dev.txhound.watch.finding.Findings;
import dev.txhound.watch.gate.Gate;
import dev.txhound.watch.track.Hold;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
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

  /** Is told of each finding that a hold has, once. Any thread may call. */
  public interface Listener {
    void counted(Hold hold, Cause cause, Share share);
  }

  /** Finds or makes the findings of a hold. */
  public static final class Source {
    private final Findings findings;
    private final Gate gate;

    /** Set before any hold begins. */
    public @Nullable Listener listener;

    public Source(Findings findings, Gate gate) {
      this.findings = findings;
      this.gate = gate;
    }

    public HoldFindings of(Hold hold) {
      if (ifAny(hold) == null) {
        hold.offerNotes(new HoldFindings(hold, this));
      }
      return requireNonNull(ifAny(hold));
    }
  }

  @SuppressWarnings("rawtypes")
  private static final AtomicReferenceFieldUpdater<HoldFindings, @Nullable Map> COUNTED =
      AtomicReferenceFieldUpdater.newUpdater(HoldFindings.class, Map.class, "counted");

  public final Hold hold;

  /** Of the work that has the hold. */
  public final HoldIo holdIo = new HoldIo(this, null);

  private final Source source;

  /** Null until it has any. Most holds that get this far have only logged a line. */
  private volatile @Nullable Map<Finding, Share> counted;

  /** Null before the first hand-off and after the hold's end. */
  public final AtomicReference<@Nullable HandOffs> handOffs = new AtomicReference<>();

  volatile @Nullable DelayedCause borrow;
  private final AtomicReference<@Nullable HoldLedger> ledger = new AtomicReference<>();

  /** The transaction whose lock its statement seems to be waiting for right now. */
  volatile @Nullable Site queuedBehind;

  /**
   * Since when it has been seen without its thread or request. The inspector's thread uses this.
   */
  @Nullable Long orphanedNanos;

  private HoldFindings(Hold hold, Source source) {
    this.hold = hold;
    this.source = source;
  }

  public static @Nullable HoldFindings ifAny(Hold hold) {
    return (HoldFindings) hold.notes();
  }

  private Map<Finding, Share> counted() {
    if (counted == null) {
      COUNTED.compareAndSet(this, null, new ConcurrentHashMap<Finding, Share>(2));
    }
    return requireNonNull(counted);
  }

  /** Something that a line of code does under the hold. Its frames may correct the hold's site. */
  public Cause causeAt(Rule rule, Frames frames) {
    hold.confirmSite(frames);
    return new Cause(rule, hold, hold.request(), frames);
  }

  /** A finding counts once a hold. */
  public Share count(Cause cause) {
    return count(cause, false);
  }

  void countBlocked(Cause cause) {
    count(cause, true);
  }

  private Share count(Cause cause, boolean isBlocked) {
    Share made = new Share(source.findings.of(cause));
    Share known = counted().putIfAbsent(made.finding, made);
    Share share = known != null ? known : made;
    // First, since the console shows a finding as soon as it has a count.
    if (isBlocked && !share.wasBlocked) {
      share.wasBlocked = true;
      share.finding.blocked.add(1);
    }
    if (known == null) {
      made.finding.count.add(1);
      if (source.listener != null) {
        source.listener.counted(hold, cause, made);
      }
    }
    // An earlier call may have been in the baseline.
    if (share.charge == null) {
      share.charge = source.gate.charge(share.finding, cause);
    }
    return share;
  }

  /** False where counting it would only add to a number, so that its details need no walk. */
  public boolean wouldDescribe(Cause cause) {
    return source.gate.isArmed() || !source.findings.has(cause);
  }

  /** For a finding that is counted in some other way, and takes up some of the hold's time. */
  public Share shareIn(Finding finding) {
    Share made = new Share(finding);
    return Objects.requireNonNullElse(counted().putIfAbsent(finding, made), made);
  }

  Collection<Share> shares() {
    return counted().values();
  }

  HoldLedger ledger() {
    if (ledger.get() == null) {
      ledger.compareAndSet(null, new HoldLedger(this));
    }
    return requireNonNull(ledger.get());
  }

  @Nullable HoldLedger ledgerIfAny() {
    return ledger.get();
  }

  void takeBack(IoCost cost) {
    cost.withdrawn = true;
    takeBack(cost.share());
  }

  void takeBack(@Nullable Share share) {
    if (share != null && counted().remove(share.finding, share)) {
      share.finding.count.add(-1);
      share.isTakenBack = true;
      Gate.Charge charge = share.charge;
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
