package dev.txhound.watch.track;

import dev.txhound.analysis.stack.CallingLines;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A transaction as its manager sees it, from its begin to its end. It tells the connections' own
 * transactions where they were declared, and a global one keeps them past the close of a handle.
 */
public final class ManagedTransaction {
  final boolean isGlobal;

  /** The local one that it interrupts. */
  public final @Nullable ManagedTransaction outer;

  private final List<Transaction> transactions = new CopyOnWriteArrayList<>();

  /**
   * The work that is in it. Context propagation resumes it elsewhere without suspending it first.
   */
  private final AtomicInteger members = new AtomicInteger(1);

  /** The one of those that began it or took it over, and that is expected to end it. */
  volatile @Nullable Holder firstMember;

  /** Set while a local manager begins it, for a method or a line that is known. */
  @Nullable DeclaredOpener known;

  /** Null if no code of the application's declares it. */
  private @Nullable Opening declaredAt;

  /** The last transaction that was opened while its manager began it. Null after that. */
  public @Nullable Transaction fetched;

  boolean isBeginning = true;
  private boolean fetchedAtOnce;
  private volatile boolean ended;

  /** What a local manager's caller will give back to end it. */
  public @Nullable Object handle;

  /** How often it was resumed while it was running already, as between two layers of managers. */
  public int nestedResumes;

  /** The identity hash of the handle by which it was last made known. */
  public int rememberedHandle;

  private ManagedTransaction(boolean isGlobal, @Nullable ManagedTransaction outer) {
    this.isGlobal = isGlobal;
    this.outer = outer;
  }

  public static ManagedTransaction global(Holder holder) {
    ManagedTransaction global = new ManagedTransaction(true, null);
    global.firstMember = holder;
    return global;
  }

  public static ManagedTransaction local(
      @Nullable ManagedTransaction outer, @Nullable DeclaredOpener known) {
    ManagedTransaction local = new ManagedTransaction(false, outer);
    local.known = known;
    return local;
  }

  /** The one, if any, that a transaction which this work opens now is part of. */
  static @Nullable ManagedTransaction over(Holder holder) {
    ManagedTransaction local = holder.local();
    if (holder.isInGlobalTransaction()) {
      return holder.global();
    }
    if (local != null && local.isBeginning) {
      local.fetchedAtOnce = true;
      return null;
    }
    // The application's own call of JDBC opens a transaction of its own.
    return local != null
            && !local.fetchedAtOnce
            && local.transactions.isEmpty()
            && holder.line.inJdbc() == CallingLines.NONE
        ? local
        : null;
  }

  /** Whether its manager opened a connection's transaction while it began, with the same opener. */
  public boolean fetchedAtOnce() {
    return fetchedAtOnce;
  }

  /** Its manager has begun it. The opening is null where no later transaction will need one. */
  public void begun(@Nullable Opening opening) {
    isBeginning = false;
    known = null;
    fetched = null;
    declaredAt = opening != null && opening.namesApplication() ? opening : null;
  }

  /**
   * A test's own global transaction has no site, and then takes that of the local one which joined
   * it.
   */
  @Nullable Opening declaredAt(Holder holder) {
    return declaredAt == null && holder.testTransaction() != null && holder.local() != null
        ? holder.local().declaredAt
        : declaredAt;
  }

  void add(Transaction transaction) {
    transactions.removeIf(Hold::hasEnded);
    transactions.add(transaction);
  }

  public void suspendedBy(Holder holder) {
    if (firstMember == holder) {
      firstMember = null;
    }
    members.updateAndGet(count -> Math.max(0, count - 1));
  }

  /** The work takes it over, or shares it with the work that is still in it. */
  public void resumedBy(Holder holder) {
    if (members.getAndIncrement() == 0) {
      firstMember = holder;
      forEachOpen(transaction -> transaction.session.usedBy(holder));
    }
  }

  void forEachOpen(Consumer<Transaction> action) {
    for (Transaction transaction : transactions) {
      if (transaction.owner() != null) {
        action.accept(transaction);
      }
    }
  }

  public boolean hasEnded() {
    return ended;
  }

  /**
   * Its manager has ended it.
   *
   * @param leaks is given each transaction that is still open though its handle was closed
   */
  public void end(Outcome outcome, Consumer<Transaction> leaks) {
    ended = true;
    handle = null;
    for (Transaction transaction : transactions) {
      if (!transaction.hasEnded()
          && transaction.session.leaseState.managerEnded(transaction, outcome)) {
        leaks.accept(transaction);
      }
    }
  }
}
