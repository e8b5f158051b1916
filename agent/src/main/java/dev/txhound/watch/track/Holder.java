package dev.txhound.watch.track;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.txhound.analysis.stack.CallingLines;
import dev.txhound.analysis.stack.Opener;
import dev.txhound.support.YoungObjects;
import dev.txhound.watch.caller.RequestPart;
import dev.txhound.watch.caller.TestRun;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A unit of work, as the owner of transactions and leases: a request, a task, a coroutine, or else
 * a thread. Only the thread that runs it changes it.
 */
public class Holder {
  /** Why no thread runs it any more. */
  public enum Absence {
    TASK_ENDED("its task has ended"),
    COROUTINE_SUSPENDED("its coroutine is suspended or has ended"),
    REQUEST_SUSPENDED("its request is suspended"),
    REQUEST_ENDED("its request has ended");

    public final String text;

    Absence(String text) {
      this.text = text;
    }
  }

  private static final Hold[] NO_HOLDS = {};

  public final CallingLine line = new CallingLine();

  private final Thread thread = Thread.currentThread();

  /** The work that it runs inside of. That one waits for it, so its holds count here too. */
  private final @Nullable Holder enclosing;

  /** Oldest first. May have some that have since ended or moved to other work. */
  private Hold[] holds = NO_HOLDS;

  private int count;
  private int writes;

  private volatile @Nullable Absence absence;

  /** Its part in an inbound request. */
  private @Nullable RequestPart requestPart;

  /** In {@code fail} mode, the test that it works for. */
  private @Nullable TestRun test;

  /** Whether it is starting services, whose threads will outlive the test. */
  private boolean startsServices;

  private @Nullable TestTransaction testTransaction;

  /** The innermost transaction of a manager that has a single connection. */
  private @Nullable ManagedTransaction local;

  /** The transaction of a manager that enlists whatever connection is used. */
  private @Nullable ManagedTransaction global;

  /** A framework's reason for keeping a connection out when no code asks for it. */
  private @Nullable String leaseHint;

  /** Who asked for it, where a library runs that code's statements on a thread of its own. */
  @Nullable Opener orderedBy;

  /** The classes of the streams that it has given to a driver for its next statement. */
  private List<Class<?>> givenStreams = List.of();

  /** Inside the call that gives one, in which a driver may run statements of its own. */
  private boolean isGivingStream;

  /** Begins on the calling thread, for whoever the enclosing work is for. */
  public Holder(@Nullable Holder enclosing) {
    this.enclosing = enclosing;
    if (enclosing != null) {
      requestPart = enclosing.requestPart;
      test = enclosing.test;
      startsServices = enclosing.startsServices;
      testTransaction = enclosing.testTransaction;
      local = enclosing.local;
      global = enclosing.global;
      leaseHint = enclosing.leaseHint;
    }
  }

  public final @Nullable RequestPart requestPart() {
    return requestPart;
  }

  public final void setRequestPart(@Nullable RequestPart value) {
    requestPart = value;
  }

  public final @Nullable TestRun test() {
    return test;
  }

  public final void setTest(@Nullable TestRun value) {
    test = value;
  }

  public final boolean startsServices() {
    return startsServices;
  }

  public final void setStartsServices(boolean value) {
    startsServices = value;
  }

  public final @Nullable String leaseHint() {
    return leaseHint;
  }

  public final void setLeaseHint(@Nullable String value) {
    leaseHint = value;
  }

  public final @Nullable ManagedTransaction local() {
    return local;
  }

  public final void setLocal(@Nullable ManagedTransaction value) {
    local = value;
  }

  public final @Nullable ManagedTransaction global() {
    return global;
  }

  public final void setGlobal(@Nullable ManagedTransaction value) {
    global = value;
  }

  public final void setOrderedBy(@Nullable Opener value) {
    orderedBy = value;
  }

  public final @Nullable TestTransaction testTransaction() {
    return testTransaction;
  }

  public final void setTestTransaction(@Nullable TestTransaction value) {
    testTransaction = value;
  }

  public final List<Class<?>> givenStreams() {
    return givenStreams;
  }

  /** Holds until {@link #gaveStream}. False inside another such call. */
  public final boolean givesStream(List<Class<?>> types) {
    if (isGivingStream) {
      return false;
    }
    givenStreams =
        Stream.concat(givenStreams.stream(), types.stream()).distinct().collect(toList());
    isGivingStream = true;
    return true;
  }

  public final void gaveStream() {
    isGivingStream = false;
  }

  /** A statement has used them up. */
  public final void forgetStreams() {
    if (!givenStreams.isEmpty() && !isGivingStream) {
      givenStreams = List.of();
    }
  }

  /** The thread that runs it, or that did. */
  public final Thread thread() {
    return thread;
  }

  /** Null while it runs. */
  public final @Nullable Absence absence() {
    return absence;
  }

  /** Its thread goes on to other work, and its holds stay with it. */
  public final void leave(Absence why) {
    absence = why;
  }

  /** The transaction that was taken up last, or failing that the lease. */
  public final @Nullable Hold current() {
    Transaction latest = latestTransaction();
    return latest != null && !latest.isExempt() ? latest : findCurrent();
  }

  private @Nullable Hold findCurrent() {
    prune();
    Hold own = stronger(latestAmongFirst(count), enclosing == null ? null : enclosing.current());
    return own instanceof Transaction || !mayShare() ? own : strongestShared(own);
  }

  private @Nullable Hold strongestShared(@Nullable Hold own) {
    List<Hold> shared = new ArrayList<>();
    forEachShared(shared::add);
    Hold strongest = own;
    for (Hold hold : shared) {
      strongest = hold.isExempt() ? strongest : stronger(strongest, hold);
    }
    return strongest;
  }

  /** False where {@link #forEachShared} would find nothing. */
  protected boolean mayShare() {
    return isInGlobalTransaction();
  }

  /** The holds that other work has used last, and that wait for this work all the same. */
  protected void forEachShared(Consumer<Hold> action) {
    if (isInGlobalTransaction()) {
      requireNonNull(global)
          .forEachOpen(
              shared -> {
                if (!has(shared)) {
                  action.accept(shared);
                }
              });
    }
  }

  /** The same, among the holds that are older than any on this session. */
  final @Nullable Hold heldBefore(Session session) {
    int older = 0;
    while (older < count && (holds[older].session != session || holds[older].owner() != this)) {
      older++;
    }
    Hold outer = enclosing == null ? null : enclosing.heldBefore(session);
    boolean isEnclosings =
        older == count && (has(session.transaction()) || has(session.leaseState.lease()));
    return isEnclosings ? outer : stronger(latestAmongFirst(older), outer);
  }

  private static @Nullable Hold stronger(@Nullable Hold inner, @Nullable Hold outer) {
    return inner == null || (inner instanceof Lease && outer instanceof Transaction)
        ? outer
        : inner;
  }

  private @Nullable Hold latestAmongFirst(int some) {
    Hold lease = null;
    for (int i = some - 1; i >= 0; i--) {
      Hold hold = holds[i];
      if (hold.owner() == this && !hold.isExempt()) {
        if (hold instanceof Transaction) {
          return hold;
        }
        lease = lease == null ? hold : lease;
      }
    }
    return lease;
  }

  /** Whether the hold is its own, or that of the work that it runs inside of. */
  public final boolean has(@Nullable Hold hold) {
    return hold != null && (hold.owner() == this || (enclosing != null && enclosing.has(hold)));
  }

  /** With those of the work that it runs inside of, and those that it shares. */
  public final void forEachHold(Consumer<Hold> action) {
    forEachOwnHold(action);
    if (mayShare()) {
      forEachShared(action);
    }
  }

  private void forEachOwnHold(Consumer<Hold> action) {
    for (int i = 0; i < count; i++) {
      if (holds[i].owner() == this) {
        action.accept(holds[i]);
      }
    }
    if (enclosing != null) {
      enclosing.forEachOwnHold(action);
    }
  }

  /** Whether any of those passes the test. With holds that it shares, that is taken for granted. */
  public final boolean hasHold(Predicate<Hold> test) {
    for (int i = 0; i < count; i++) {
      if (holds[i].owner() == this && test.test(holds[i])) {
        return true;
      }
    }
    return mayShare() || (enclosing != null && enclosing.hasHold(test));
  }

  /** The last hold that it has taken up, if that is a transaction which is still its own. */
  public final @Nullable Transaction latestTransaction() {
    Hold last = count == 0 ? null : holds[count - 1];
    return last instanceof Transaction && last.owner() == this ? (Transaction) last : null;
  }

  public final boolean isInTransaction() {
    return latestTransaction() != null;
  }

  /** Leaves out those of the work that it runs inside of. */
  public final boolean holdsAny() {
    for (int i = 0; i < count; i++) {
      if (holds[i].owner() == this) {
        return true;
      }
    }
    return false;
  }

  /** Whether it holds nothing itself, and works for no request, test or manager. */
  public boolean isIdle() {
    return !holdsAny()
        && (requestPart == null || requestPart.ongoingRequest() == null)
        && (test == null || test.isOver())
        && testTransaction == null
        && local == null
        && !isInGlobalTransaction()
        && leaseHint == null
        && orderedBy == null
        && givenStreams.isEmpty()
        && !startsServices
        && line.inJdbc() == CallingLines.NONE;
  }

  /** Under one, a borrow may well give the connection that is held already. */
  public final boolean isInGlobalTransaction() {
    return global != null && !global.hasEnded();
  }

  protected void takeUp(Hold hold) {
    prune();
    if (count == holds.length || ++writes % YoungObjects.WRITES_PER_COPY == 0) {
      holds = Arrays.copyOf(holds, count + 2 + count / 2);
    }
    holds[count++] = hold;
    hold.setOwner(this);
    hold.usedFor(this);
  }

  @SuppressWarnings("NullAway") // Nothing reads past the count.
  private void prune() {
    for (int i = count - 1; i >= 0; i--) {
      if (holds[i].owner() != this) {
        count--;
        for (int later = i; later < count; later++) {
          holds[later] = holds[later + 1];
        }
        holds[count] = null;
      }
    }
  }

  /** I/O holds up every connection that is waiting for this work. */
  public final void spentInIo(long nanos) {
    for (Holder work = this; work != null; work = work.enclosing) {
      for (int i = 0; i < work.count; i++) {
        if (work.holds[i].owner() == work) {
          work.holds[i].spentInIo(nanos);
        }
      }
    }
    if (mayShare()) {
      forEachShared(hold -> hold.spentInIo(nanos));
    }
  }
}
