package dev.txhound.support.config;

import java.util.Locale;

/** What the agent looks for, with the advice that goes with each finding. */
public enum Rule {
  NETWORK_IN_TRANSACTION(
      Level.VIOLATION,
      "Network I/O inside an open transaction",
      "Commit first, make the call, then store its result in a second transaction."),
  FILE_IN_TRANSACTION(
      Level.VIOLATION,
      "File I/O inside an open transaction",
      "Read the file before the transaction begins, or write it after the commit."),
  PROCESS_IN_TRANSACTION(
      Level.VIOLATION,
      "A child process inside an open transaction",
      "Run the program before the transaction begins, or after the commit."),
  IO_HOLDING_CONNECTION(
      Level.WARNING,
      "I/O while a pooled connection is borrowed",
      "Return the connection to the pool before the call, and borrow again after it."),
  SECOND_CONNECTION(
      Level.WARNING,
      "A second connection while one is held",
      "Use the connection that is already held, or finish with it before taking another."),
  WAIT_IN_TRANSACTION(
      Level.WARNING,
      "Sleeping or waiting inside an open transaction",
      "Wait before the transaction begins: take the lock or permit first, and back off between transactions."),
  HELD_CONNECTION(
      Level.WARNING,
      "A pooled connection that is out and idle",
      "Close the connection, or the stream that has it, on every path and as soon as its rows are read."),
  LEAKED_TRANSACTION(
      Level.WARNING,
      "A transaction that is left open",
      "Commit or roll back on every path, before the connection is closed."),
  LONG_TRANSACTION(
      Level.WARNING,
      "A transaction that is open for too long",
      "Move slow work out of the transaction, or commit in smaller batches."),
  ZOMBIE_QUERY(
      Level.WARNING,
      "A statement that runs on after its caller left",
      "Give the statement a query timeout, or let txhound stop it with zombies=cancel."),
  ZOMBIE_CALL(
      Level.WARNING,
      "An outbound call that waits on for nobody",
      "Give the client a timeout, or let txhound end the call with zombies=cancel or call-timeout.");

  final Level defaultLevel;
  private final String summary;
  private final String fix;

  Rule(Level defaultLevel, String summary, String fix) {
    this.defaultLevel = defaultLevel;
    this.summary = summary;
    this.fix = fix;
  }

  public String summary() {
    return summary;
  }

  public String fix() {
    return fix;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
