package dev.txhound.watch.track;

/** The levels of one transaction and its name, on a database where those decide when it ends. */
final class Nesting {
  final Transaction transaction;

  /** The hash of the name that it began under, or zero. */
  private final int name;

  private int levels = 1;

  /** How many savepoints have that name too. A command that gives it means the latest. */
  private int namesakes;

  Nesting(Transaction transaction, int name) {
    this.transaction = transaction;
    this.name = name;
  }

  void enter() {
    levels++;
  }

  /** True if a level remains. */
  boolean leave() {
    return --levels > 0;
  }

  void saved(int savepoint) {
    namesakes += savepoint == name ? 1 : 0;
  }

  /** Whether a command that gives this name means the whole transaction. */
  boolean isCalled(int given) {
    return name != 0 && given == name && namesakes == 0;
  }

  void released(int savepoint) {
    namesakes -= savepoint == name && namesakes > 0 ? 1 : 0;
  }
}
