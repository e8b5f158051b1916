package dev.txhound.watch.wait;

import org.jspecify.annotations.Nullable;

/** Stands for a hold in notes, which outlive it. */
final class Asker implements Note.Part {
  final Note note = Note.of(this);

  /** Null once the hold has ended. */
  volatile @Nullable HoldWaits hold;

  Asker(HoldWaits hold) {
    this.hold = hold;
  }

  @Override
  public boolean isSpent() {
    return hold == null;
  }
}
