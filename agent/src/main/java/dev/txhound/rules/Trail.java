package dev.txhound.rules;

import dev.txhound.targets.Endpoint;
import dev.txhound.track.Hold;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The I/O of one thread under one hold: its own, or one that handed it work. */
public final class Trail {
  private static final int MAX_CONVERSATIONS = 16;
  private static final int MAX_EXPECTED = 64;
  private static final int MAX_ACCOUNTS = 256;

  final HoldNotes notes;
  final @Nullable HandedOffWork work;
  private final Deque<Conversation> conversations = new ConcurrentLinkedDeque<>();
  private final Deque<Map.Entry<BooleanSupplier, Supplier<@Nullable Call>>> expected =
      new ConcurrentLinkedDeque<>();
  private final Map<String, Account> accountsByIdentity = new ConcurrentHashMap<>();
  private final Map<String, Account> accountsByMethods = new ConcurrentHashMap<>();

  /** A lookup waits for the connect that follows it, which names the port. */
  private volatile @Nullable Postponed lookup;

  private String lookupHost = "";
  volatile @Nullable Call callInProgress;

  Trail(HoldNotes notes, @Nullable HandedOffWork work) {
    this.notes = notes;
    this.work = work;
  }

  Hold hold() {
    return notes.hold;
  }

  boolean isHandedOff() {
    return work != null;
  }

  Account charge(Cause cause) {
    String identity = cause.identity();
    Account account = accountsByIdentity.get(identity);
    if (account == null) {
      account = publish(cause, Account.charged());
      if (accountsByIdentity.size() < MAX_ACCOUNTS) {
        accountsByIdentity.put(identity, account);
        accountsByMethods.putIfAbsent(cause.methods, account);
      }
    }
    return account;
  }

  /** Returns the account to book its time in from now on. */
  private Account publish(Cause cause, Account account) {
    if (work != null) {
      return work.defer(cause, account);
    }
    account.assignTo(notes.count(cause));
    return account;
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

  void expect(BooleanSupplier isOver, Supplier<@Nullable Call> wait) {
    expected.removeIf(entry -> entry.getKey().getAsBoolean());
    expected.addFirst(Map.entry(isOver, wait));
    if (expected.size() > MAX_EXPECTED) {
      expected.pollLast();
    }
  }

  /** The thread is about to wait: the latest of its calls that are still going on elsewhere. */
  public @Nullable Call waitForExpected() {
    for (Map.Entry<BooleanSupplier, Supplier<@Nullable Call>> entry : expected) {
      if (!entry.getKey().getAsBoolean()) {
        return entry.getValue().get();
      }
    }
    return null;
  }

  Account postponeLookup(Cause cause, String host) {
    publishLookup();
    Postponed next = new Postponed(cause);
    lookupHost = host;
    lookup = next;
    return next.account;
  }

  /** Folds the lookup that led to a network step into that step, whatever its verdict. */
  void absorbLookup(Endpoint endpoint, @Nullable Cause cause, Account account) {
    Postponed last = lookup;
    if (last == null
        || !(lookupHost.equals(endpoint.host)
            || (cause != null && cause.methods.equals(last.cause.methods)))) {
      return;
    }
    lookup = null;
    if (last.settle()) {
      account.add(last.account.totalNanos());
    } else if (cause == null || !cause.identity().equals(last.cause.identity())) {
      notes.takeBack(last.account);
    }
  }

  /** What the overseer does while a thread may be stuck. */
  void catchUp(long nowNanos) {
    Call call = callInProgress;
    if (call != null) {
      call.bookUntil(nowNanos);
    }
    Postponed last = lookup;
    if (last != null && last.isOverdue(nowNanos)) {
      publishLookup();
    }
  }

  void publishLookup() {
    Postponed last = lookup;
    if (last == null || !last.settle()) {
      return;
    }
    Account sameCall = accountsByMethods.get(last.cause.methods);
    if (sameCall != null) {
      sameCall.add(last.account.totalNanos());
    } else {
      publish(last.cause, last.account);
    }
  }
}
