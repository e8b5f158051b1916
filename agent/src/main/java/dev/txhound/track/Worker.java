package dev.txhound.track;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A thread, as the owner of transactions. Only that thread changes it. */
public final class Worker {
  private final Thread thread;

  /** May hold transactions that have since ended or moved to another thread. */
  private final List<Transaction> transactions = new ArrayList<>(0);

  private @Nullable String callingLine;

  public Worker(Thread thread) {
    this.thread = thread;
  }

  public Thread thread() {
    return thread;
  }

  /** The open transaction that this thread took up last. */
  public @Nullable Transaction current() {
    for (int i = transactions.size() - 1; i >= 0; i--) {
      Transaction transaction = transactions.get(i);
      if (transaction.owner() == this) {
        return transaction;
      }
      transactions.remove(i);
    }
    return null;
  }

  void adopt(Transaction transaction) {
    for (int i = transactions.size() - 1; i >= 0; i--) {
      if (transactions.get(i).owner() != this) {
        transactions.remove(i);
      }
    }
    transactions.add(transaction);
    transaction.setOwner(this);
  }

  /** I/O holds up every transaction that the thread has open. */
  public void spentInIo(long nanos) {
    for (Transaction transaction : transactions) {
      if (transaction.owner() == this) {
        transaction.ioNanos += nanos;
      }
    }
  }

  /** The application line whose JDBC call is running, where that is known without a stack walk. */
  public void setCallingLine(@Nullable String line) {
    callingLine = line;
  }

  @Nullable String callingLine() {
    return callingLine;
  }
}
