package dev.txhound.rules;

import static java.util.Objects.requireNonNull;

import dev.txhound.track.Transaction;
import java.util.Deque;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the rules remember about one transaction. Most transactions never need any. */
final class TransactionNotes {
  private static final int MAX_CONVERSATIONS = 16;
  private static final int MAX_EXPECTED = 64;

  final Transaction transaction;
  private final Findings findings;
  private final Set<Finding> counted = ConcurrentHashMap.newKeySet();
  private final Set<Finding> blocked = ConcurrentHashMap.newKeySet();
  private final Deque<Conversation> conversations = new ConcurrentLinkedDeque<>();
  private final Deque<Map.Entry<Future<?>, Supplier<@Nullable Call>>> expected =
      new ConcurrentLinkedDeque<>();
  private volatile @Nullable Lookup lookup;
  volatile @Nullable Call callInProgress;

  final AtomicBoolean judgedAsLong = new AtomicBoolean();
  final AtomicLong bookedOverrunNanos = new AtomicLong();
  volatile @Nullable Finding longFinding;

  private TransactionNotes(Transaction transaction, Findings findings) {
    this.transaction = transaction;
    this.findings = findings;
  }

  static @Nullable TransactionNotes ifAny(Transaction transaction) {
    return (TransactionNotes) transaction.notes().get();
  }

  static TransactionNotes of(Transaction transaction, Findings findings) {
    if (ifAny(transaction) == null) {
      transaction.notes().compareAndSet(null, new TransactionNotes(transaction, findings));
    }
    return requireNonNull(ifAny(transaction));
  }

  /** A finding counts once a transaction. True if this was that once. */
  boolean count(Finding finding, boolean wasBlocked) {
    if (wasBlocked && blocked.add(finding)) {
      finding.blocked.incrementAndGet();
    }
    boolean first = counted.add(finding);
    if (first) {
      finding.count.incrementAndGet();
    }
    return first;
  }

  @Nullable Conversation conversation(Object key) {
    for (Conversation conversation : conversations) {
      if (conversation.key.equals(key)) {
        return conversation;
      }
    }
    return null;
  }

  void start(Conversation conversation) {
    conversations.removeIf(earlier -> earlier.key.equals(conversation.key));
    conversations.addFirst(conversation);
    if (conversations.size() > MAX_CONVERSATIONS) {
      conversations.pollLast();
    }
  }

  void expect(Future<?> future, Supplier<@Nullable Call> wait) {
    expected.removeIf(entry -> entry.getKey().isDone());
    if (expected.size() < MAX_EXPECTED) {
      expected.add(Map.entry(future, wait));
    }
  }

  @Nullable Call waitForExpected() {
    for (Map.Entry<Future<?>, Supplier<@Nullable Call>> entry : expected) {
      if (!entry.getKey().isDone()) {
        return entry.getValue().get();
      }
    }
    return null;
  }

  Account holdBack(Lookup next) {
    publishLookup();
    lookup = next;
    return next.account;
  }

  /** Folds the lookup that led to a network step into that step's finding, if it has one. */
  void absorbLookup(Endpoint endpoint, @Nullable Finding finding) {
    Lookup last = lookup;
    if (last == null
        || !(last.host.equals(endpoint.host)
            || (finding != null && finding.methods.equals(last.cause.methods)))) {
      return;
    }
    lookup = null;
    Finding early = last.countedAs;
    if (last.settle() && finding != null) {
      last.account.assignTo(finding);
    } else if (early != null && early != finding && counted.remove(early)) {
      early.count.decrementAndGet();
    }
  }

  void publishLookupIfOverdue(long nowNanos) {
    Lookup last = lookup;
    if (last != null && nowNanos - last.startNanos > Lookup.PATIENCE_NANOS) {
      publishLookup();
    }
  }

  void publishLookup() {
    Lookup last = lookup;
    if (last == null || !last.settle()) {
      return;
    }
    Finding finding =
        counted.stream()
            .filter(earlier -> earlier.methods.equals(last.cause.methods))
            .findAny()
            .orElseGet(() -> findings.of(last.cause));
    last.account.assignTo(finding);
    if (count(finding, false)) {
      last.countedAs = finding;
    }
  }
}
