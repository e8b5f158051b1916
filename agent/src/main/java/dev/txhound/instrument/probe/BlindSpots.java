package dev.txhound.instrument.probe;

import dev.txhound.log.Problems;
import dev.txhound.watch.track.Pool;
import dev.txhound.watch.track.Transaction;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Notices a server, a pool or a transaction manager that no integration fits, and says what may be
 * missing.
 */
public final class BlindSpots {
  /** Only so many holds a round are looked at, which keeps this off the hot path. */
  private static final int LOOKS_PER_ROUND = 4;

  private static final int EARLY_REQUESTS = 2;

  private final Problems problems;

  /** Racy: a miss only costs a look. */
  private int looksLeft = LOOKS_PER_ROUND;

  private boolean saidPool;
  private volatile boolean saidServer;
  private final AtomicInteger bareRequests = new AtomicInteger();
  private volatile boolean sawKnownRequest;

  BlindSpots(Problems problems) {
    this.problems = problems;
  }

  /**
   * A request has come in at a level beneath any server's, which one of those should then serve.
   */
  public void bareRequest() {
    if (!sawKnownRequest) {
      bareRequests.incrementAndGet();
    }
  }

  public void knownRequest() {
    if (!sawKnownRequest) {
      sawKnownRequest = true;
    }
  }

  void holdBegan() {
    if (looksLeft <= 0 || saidServer || sawKnownRequest) {
      return;
    }
    looksLeft--;
    // The first bare requests may only be on their way to a known server.
    if (ThreadContext.current().trail.isFromClient() || bareRequests.get() > EARLY_REQUESTS) {
      saidServer = true;
      problems.unknownLibrary(
          "server",
          "connections are used for the clients of a server that txhound does not know; such findings have no route, a query whose client has hung up is not seen, and a connection that one request leaks may be blamed on the next");
    }
  }

  /** Called on the thread that has committed a transaction after it had closed the connection. */
  void committedAfterClose(Transaction transaction) {
    if (!ThreadContext.current().jdbc.isInPool()) {
      problems.unknownManager(transaction.site().toString());
    }
  }

  /** One thread calls this now and then. */
  public void inspect(List<Pool> pools) {
    looksLeft = LOOKS_PER_ROUND;
    for (Pool pool : pools) {
      if (!saidPool && pool.isOfUnknownKind()) {
        saidPool = true;
        problems.unknownLibrary(
            "pool",
            pool.name()
                + " is a kind of pool that txhound does not know; it has no size and no dry rate, and its first borrow was not seen");
      }
    }
  }
}
