package dev.txhound.watch.wait;

/** The calls of one cause under one hold, whose bytes move on another thread than the holder's. */
abstract class Call implements Note.Part {
  final Note note = Note.of(this);
  final Asker of;

  /** Set when another stands for the later calls of its cause. */
  volatile boolean isReplaced;

  Call(Asker of) {
    this.of = of;
  }

  @Override
  public final boolean isSpent() {
    return isReplaced || of.isSpent();
  }
}
