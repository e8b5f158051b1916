package dev.txhound.watch.track;

/**
 * Whether a connection commits by itself. The driver is asked only until a call or a text has said.
 */
final class CommitMode {
  private final Database database;
  private boolean isKnown;
  private boolean isManual;
  private boolean isSetByCall;
  private boolean isManagedByHand;

  CommitMode(Database database) {
    this.database = database;
  }

  boolean isManual() {
    if (!isKnown) {
      isManual = !database.isAutoCommit();
      isKnown = true;
    }
    return isManual;
  }

  /** Returns whether it was known to be manual before. */
  boolean set(boolean manual) {
    boolean wasManual = isKnown && isManual;
    isKnown = true;
    isManual = manual;
    isSetByCall = false;
    return wasManual;
  }

  /** Unlike one that text has set, the mode is sure. */
  void wasSetByCall() {
    isSetByCall = true;
  }

  boolean isSetByCall() {
    return isSetByCall;
  }

  void setManagedByHand(boolean is) {
    isManagedByHand = is;
  }

  /**
   * The application itself has switched auto-commit off, which it may not for a manager's
   * connection.
   */
  boolean isManagedByHand() {
    return isManagedByHand;
  }

  void forget() {
    isKnown = false;
  }
}
