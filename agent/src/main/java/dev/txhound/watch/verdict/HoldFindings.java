package dev.txhound.watch.verdict;

import static java.util.Objects.requireNonNull;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.support.Site;
import dev.txhound.support.config.Rule;
import dev.txhound.watch.finding.Cause;
import dev.txhound.watch.finding.Finding;
import dev.txhound.watch.finding.Findings;
import dev.txhound.watch.gate.Gate;
import dev.txhound.watch.track.Hold;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * The findings of one transaction or lease, and what may yet become one. Most holds never need any.
 */
public final class HoldFindings implements Hold.Notes {
  /** What follows its waits, and the work that it has handed off. */
  public interface Waiting {
    /** The I/O of those of its tasks that are running. */
    List<HoldIo> handedOffIo();

    /** Called now and then, since a wait for a hung call never ends. */
    void catchUp();

    /** Null unless its holder is in a wait. */
    @Nullable String state();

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

  private static final Share[] NO_SHARES = {};
  private static final AtomicReferenceFieldUpdater<HoldFindings, Share[]> SHARES =
      AtomicReferenceFieldUpdater.newUpdater(HoldFindings.class, Share[].class, "shares");

  public final Hold hold;

  /** Of the work that has the hold. */
  public final HoldIo holdIo = new HoldIo(this, null);

  private final Source source;

  /** Replaced as a whole, since most holds have one or none. */
  @SuppressWarnings("VolatileArrayField")
  private volatile Share[] shares = NO_SHARES;

  /** Null before the first wait or hand-off. */
  private final AtomicReference<@Nullable Waiting> waiting = new AtomicReference<>();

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

  /** Adds it, unless its finding has a share already. Returns the one that it then has. */
  private Share offer(Share made) {
    while (true) {
      Share[] known = shares;
      for (Share share : known) {
        if (share.finding == made.finding) {
          return share;
        }
      }
      Share[] more = Arrays.copyOf(known, known.length + 1);
      more[known.length] = made;
      if (SHARES.compareAndSet(this, known, more)) {
        return made;
      }
    }
  }

  private boolean remove(Share share) {
    while (true) {
      Share[] known = shares;
      List<Share> fewer = new ArrayList<>(List.of(known));
      if (!fewer.remove(share)) {
        return false;
      }
      if (SHARES.compareAndSet(this, known, fewer.toArray(NO_SHARES))) {
        return true;
      }
    }
  }

  /** Something that a line of code does under the hold. Its frames may correct the hold's site. */
  public Cause causeAt(Rule rule, CallStack frames) {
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
    Share share = offer(made);
    // First, since the console shows a finding as soon as it has a count.
    if (isBlocked) {
      share.block();
    }
    if (share == made) {
      made.finding.count.add(1);
      if (source.listener != null) {
        source.listener.counted(hold, cause, made);
      }
    }
    share.chargeAt(source.gate, cause);
    return share;
  }

  /** False where counting it would only add to a number, so that its details need no walk. */
  public boolean wouldDescribe(Cause cause) {
    return source.gate.isArmed() || !source.findings.has(cause);
  }

  /** For a finding that is counted in some other way, and takes up some of the hold's time. */
  public Share shareIn(Finding finding) {
    return offer(new Share(finding));
  }

  List<Share> shares() {
    return List.of(shares);
  }

  HoldLedger ledger() {
    if (ledger.get() == null) {
      ledger.compareAndSet(null, new HoldLedger(this));
    }
    return requireNonNull(ledger.get());
  }

  Optional<HoldLedger> ledgerIfAny() {
    return Optional.ofNullable(ledger.get());
  }

  void takeBack(IoCost cost) {
    takeBack(cost.withdraw());
  }

  public void takeBack(@Nullable Share share) {
    if (share != null && remove(share)) {
      share.takeBack();
    }
  }

  List<HoldIo> allIo() {
    List<HoldIo> all = new ArrayList<>(handedOffIo());
    all.add(0, holdIo);
    return all;
  }

  public List<HoldIo> handedOffIo() {
    Waiting known = waiting();
    return known == null ? List.of() : known.handedOffIo();
  }

  public @Nullable Waiting waiting() {
    return waiting.get();
  }

  /** Returns the first that was offered. */
  public Waiting offer(Waiting made) {
    return Objects.requireNonNullElse(waiting.compareAndExchange(null, made), made);
  }

  /** Whether its holder is in a call, or waits for another connection. */
  public boolean isCalling() {
    return holdIo.callInProgress != null || borrow != null;
  }
}
