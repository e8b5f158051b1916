package dev.txhound.watch.track;

/** What a connection's driver can tell without a round trip. */
public interface Database {
  enum Status {
    IDLE,
    OPEN,
    /** Open, and can only be rolled back. */
    FAILED,
    UNKNOWN
  }

  Status status();

  /** Whether its status can only tell that the database has committed by itself. */
  default boolean showsOnlyCommits() {
    return false;
  }

  boolean isAutoCommit();

  boolean commitsOnDdl();

  /** The server's id of the connection, or zero. */
  int backendPid();

  /** Whether the application dropped the connection and it was collected. */
  boolean isGone();
}
