package dev.txhound.watch.verdict;

import static java.util.Objects.requireNonNull;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.support.config.Operation;
import dev.txhound.watch.finding.Cause;
import dev.txhound.watch.targets.Endpoint;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Holder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/** The I/O under one hold, of the work that has the hold or of one task that it handed off. */
public final class HoldIo {
  private static final int MAX_SEQUENCES = 1024;
  private static final int MAX_COSTS = 256;

  /** This many of its first steps are told apart by their number. */
  private static final int NUMBERED_STEPS = 16;

  // One is made for each hold that does I/O, so it has no atomic objects of its own.
  private static final AtomicReferenceFieldUpdater<HoldIo, @Nullable TimedCall> CALL =
      AtomicReferenceFieldUpdater.newUpdater(HoldIo.class, TimedCall.class, "callInProgress");

  /** A cause that has been counted. Racy: one that is lost is found among the hold's findings. */
  private static final class Charged {
    final Cause cause;
    final IoCost cost;
    final @Nullable Charged older;
    final int number;

    Charged(Cause cause, IoCost cost, @Nullable Charged older) {
      this.cause = cause;
      this.cost = cost;
      this.older = older;
      this.number = older == null ? 1 : older.number + 1;
    }
  }

  public final HoldFindings notes;
  public final @Nullable HandedOff handedOff;

  /** The oldest first. Only its own thread uses these. */
  private @Nullable Map<Object, IoSequence> sequences;

  private int steps;
  private @Nullable IoCost unbookedCost;
  private long unbookedNanos;

  /** The newest. */
  private volatile @Nullable Charged charged;

  /** A lookup waits for the connect that follows it, which names the port. */
  private volatile @Nullable DelayedCause lookup;

  private String lookupHost = "";
  volatile @Nullable TimedCall callInProgress;

  /** The stack and the cost of its latest step on the network. Null once the hold has ended. */
  volatile Map.@Nullable Entry<CallStack, IoCost> latestStep;

  public HoldIo(HoldFindings notes, @Nullable HandedOff handedOff) {
    this.notes = notes;
    this.handedOff = handedOff;
  }

  /** Only others look at it, so it needs no fence. */
  void setCallInProgress(@Nullable TimedCall call) {
    CALL.lazySet(this, call);
  }

  /** Adds up the time of quick steps, since sharing each would take as long as the step. */
  void bookSoon(IoCost cost, long nanos) {
    if (cost != unbookedCost) {
      bookNow();
      unbookedCost = cost;
    }
    unbookedNanos += nanos;
    if (isHandedOff() || unbookedNanos > TimedCall.WATCHED_NANOS) {
      bookNow();
    }
  }

  void bookNow() {
    long nanos = unbookedNanos;
    if (nanos != 0) {
      unbookedNanos = 0;
      requireNonNull(unbookedCost).add(nanos);
    }
  }

  int nextStep() {
    steps = Math.min(steps + 1, NUMBERED_STEPS);
    return steps;
  }

  /** Null unless these frames are inside the call that made its latest step on the network. */
  public @Nullable IoCost costOfCallAt(CallStack frames) {
    Map.Entry<CallStack, IoCost> step = latestStep;
    return step != null && step.getKey().entry().equals(frames.entry()) ? step.getValue() : null;
  }

  public boolean hasCalled() {
    return latestStep != null;
  }

  public @Nullable TimedCall callInProgress() {
    return callInProgress;
  }

  public Hold hold() {
    return notes.hold;
  }

  boolean isHandedOff() {
    return handedOff != null;
  }

  /** The streams that a driver may be reading for the application. */
  List<Class<?>> givenStreams() {
    Holder owner = isHandedOff() ? null : hold().owner();
    return owner == null ? List.of() : owner.givenStreams();
  }

  /** The cause may have been sighted under an earlier hold. */
  IoCost charge(Cause cause) {

    for (Charged known = charged; known != null; known = known.older) {
      if (known.cause.key().equals(cause.key())) {
        return known.cost;
      }
    }
    IoCost cost = publish(cause.repeatedIn(hold()), IoCost.charged());
    Charged newest = new Charged(cause, cost, charged);
    if (newest.number <= MAX_COSTS) {
      charged = newest;
    }
    return cost;
  }

  /** Whether the cause is another call of the very method whose call has this cost. */
  boolean isBeside(IoCost cost, Cause cause) {
    for (Charged known = charged; known != null; known = known.older) {
      if (known.cost == cost) {
        return known.cause.methods.equals(cause.methods)
            && !known.cause.entry().equals(cause.entry());
      }
    }
    return false;
  }

  /** Returns where to book its time in from now on. */
  private IoCost publish(Cause cause, IoCost cost) {
    if (handedOff != null) {
      return handedOff.defer(cause, cost);
    }
    cost.assignTo(notes.count(cause));
    if (cost.isWithdrawn()) {
      // The connect that explains a lookup came while the inspector was counting that.
      notes.takeBack(cost);
    }
    return cost;
  }

  @Nullable IoSequence sequence(Object key) {
    return sequences == null ? null : sequences.get(key);
  }

  /** Where to book a step that needs no verdict of its own, or null. */
  @Nullable IoCost continuing(Object key, Operation step) {
    IoSequence sequence = sequence(key);
    return sequence == null ? null : sequence.continuedBy(step);
  }

  /** It replaces any older one with its key. */
  void start(Object key, Operation first, IoCost cost) {
    if (sequences == null) {
      sequences = new LinkedHashMap<>(4);
    } else if (sequences.size() == MAX_SEQUENCES) {
      sequences.remove(sequences.keySet().iterator().next());
    }
    sequences.put(key, new IoSequence(first, cost));
  }

  IoCost delayLookup(Cause cause, String host) {
    publishDelayed();
    DelayedCause next = new DelayedCause(cause);
    lookupHost = host;
    lookup = next;
    return next.cost;
  }

  /** Folds the lookup that led to a network step into that step, whatever its verdict. */
  void absorbLookup(Endpoint endpoint, @Nullable Cause cause, IoCost cost) {
    DelayedCause last = lookup;
    if (last == null
        || !(lookupHost.equals(endpoint.host)
            || (cause != null && cause.methods.equals(last.cause.methods)))) {
      return;
    }
    lookup = null;
    if (last.settle()) {
      cost.add(last.cost.totalNanos());
    } else if (cause == null || !cause.identity().equals(last.cause.identity())) {
      notes.takeBack(last.cost);
    }
  }

  /** What the inspector does while a thread may be stuck. */
  void catchUp(long nowNanos) {
    TimedCall call = callInProgress;
    if (call != null) {
      call.bookUntil(nowNanos);
    }
    DelayedCause last = lookup;
    if (last != null && last.isOverdue(nowNanos)) {
      publishDelayed();
    }
  }

  /** Counts a lookup that was held back for a next step which will not come. */
  public void publishDelayed() {
    DelayedCause last = lookup;
    if (last == null || !last.settle()) {
      return;
    }
    IoCost sameCall = null;
    for (Charged known = charged; known != null; known = known.older) {
      sameCall = known.cause.methods.equals(last.cause.methods) ? known.cost : sameCall;
    }
    if (sameCall != null) {
      sameCall.add(last.cost.totalNanos());
    } else {
      publish(last.cause, last.cost);
    }
  }

  /** Its tasks' notes may outlive the hold, and a stack keeps its classes alive. */
  void forgetStacks() {
    if (latestStep != null || charged != null) {
      latestStep = null;
      charged = null;
    }
  }
}
