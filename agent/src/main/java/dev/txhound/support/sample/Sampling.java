package dev.txhound.support.sample;

import dev.txhound.support.KeyedTable;

/**
 * Says which occurrences of something to look at, where each of the others is taken to be like the
 * last look. The gaps grow with the count, so that the estimate stays within 2% of the total at any
 * moment. Racy: a lost count only moves a look.
 */
public class Sampling extends KeyedTable.Entry {
  /** A change goes unseen for one gap, which is at most 1.5 in this many of those before it. */
  private static final int AGREEING_PER_GAP = 80;

  /** Where looks differ by chance, this gives a standard deviation of 0.4% of the total at most. */
  private static final int MIXED_PER_GAP = 8192;

  private static final int LONGEST_GAP = 8192;

  private final boolean mayBeMixed;
  private long seen;
  private long agreed;
  private int gap;
  private int left;

  /** Unless they may be mixed, all are looked at for as long as looks differ. */
  public Sampling(long key, boolean mayBeMixed) {
    super(key);
    this.mayBeMixed = mayBeMixed;
  }

  /** Counts an occurrence, and says whether it can do without a look. */
  public final boolean skips() {
    if (left <= 0) {
      return false;
    }
    left--;
    return true;
  }

  /** Counts a look, which has or has not shown what would have been guessed. */
  public final void looked(boolean agrees) {
    int covered = gap - left + 1;
    seen += covered;
    agreed = agrees ? agreed + covered : 0;
    long mean =
        Math.min(
            LONGEST_GAP,
            Math.max(agreed / AGREEING_PER_GAP, mayBeMixed ? seen / MIXED_PER_GAP : 0));
    // Uneven, so that it does not fall in step with the program.
    long chance = KeyedTable.mix(KeyedTable.mix(seen, 1), seen) >>> 1;
    gap = mean == 0 ? 0 : (int) (mean / 2 + chance % (mean + 1));
    left = gap;
  }

  /** It grows with each occurrence. */
  final long count() {
    return seen + gap - left;
  }
}
