package dev.txhound.track;

import dev.txhound.caller.RequestPart;
import dev.txhound.caller.TestRun;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A thread, as the owner of transactions and leases. Only that thread changes it. */
public final class Holder {
  private final Thread thread;

  /** Oldest first. May have some that have since ended or moved to another thread. */
  private final List<Hold> holds = new ArrayList<>(0);

  /**
   * The application line that made the last JDBC call of its own, and whether that call is running.
   */
  public @Nullable String announcedLine;

  public boolean inAnnouncedCall;

  /** Set while a framework opens a transaction for a method or a line that is known. */
  public @Nullable DeclaredOpener opening;

  /** Whether the request that it serves keeps a Hibernate session open to its end. */
  public boolean sessionInView;

  /** Its part in an inbound request. */
  public @Nullable RequestPart serving;

  /** In {@code fail} mode, the test that it works for. */
  public @Nullable TestRun test;

  /** Whether it is starting services, whose threads will outlive the test. */
  public boolean startsServices;

  public @Nullable TestTransaction testTransaction;

  public Holder(Thread thread) {
    this.thread = thread;
  }

  public Thread thread() {
    return thread;
  }

  /** The transaction that this thread took up last, or failing that the lease. */
  public @Nullable Hold current() {
    if (holds.isEmpty()) {
      return null;
    }
    prune();
    return latestAmongFirst(holds.size());
  }

  /** Whether it holds nothing, and works for no request or test. */
  public boolean isIdle() {
    prune();
    return holds.isEmpty()
        && (serving == null || serving.ongoingRequest() == null)
        && (test == null || test.isOver())
        && testTransaction == null
        && !sessionInView
        && !inAnnouncedCall;
  }

  /** The same, among the holds that are older than any on this session. */
  @Nullable Hold heldBefore(Session session) {
    int older = 0;
    while (older < holds.size()
        && (holds.get(older).session != session || holds.get(older).owner() != this)) {
      older++;
    }
    return latestAmongFirst(older);
  }

  private @Nullable Hold latestAmongFirst(int count) {
    Hold lease = null;
    for (int i = count - 1; i >= 0; i--) {
      Hold hold = holds.get(i);
      if (hold.owner() == this && !hold.isExempt()) {
        if (hold instanceof Transaction) {
          return hold;
        }
        lease = lease == null ? hold : lease;
      }
    }
    return lease;
  }

  void adopt(Hold hold) {
    prune();
    holds.add(hold);
    hold.setOwner(this);
    hold.usedFor(this);
  }

  private void prune() {
    for (int i = holds.size() - 1; i >= 0; i--) {
      if (holds.get(i).owner() != this) {
        holds.remove(i);
      }
    }
  }

  /** I/O holds up every transaction that the thread has open. */
  public void spentInIo(long nanos) {
    for (Hold hold : holds) {
      if (hold.owner() == this) {
        hold.spentInIo(nanos);
      }
    }
  }

  /** The application line whose JDBC call is running, where that is known without a stack walk. */
  @Nullable String callingLine() {
    return inAnnouncedCall ? announcedLine : null;
  }
}
