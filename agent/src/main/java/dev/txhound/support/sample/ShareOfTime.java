package dev.txhound.support.sample;

/**
 * The share of their time that one site's quick holds spend in the database. Reading the clock
 * around each statement would cost as much as all else, so most of them are given this share. Racy:
 * a lost update is one sample less.
 */
public final class ShareOfTime {
  /** Against a longer hold, the clock costs nothing. */
  private static final long QUICK_NANOS = 50_000;

  /** Up to here, a slow one has mostly met an interrupt or a collection, like others before it. */
  private static final long DELAYED_NANOS = 1_000_000;

  /** Before these, chance could make more than half a percent of the total. */
  private static final int FIRST_SAMPLES = 8192;

  /** What the estimates of slow holds may be off by stays beneath this part of the total. */
  private static final int KNOWN_PER_ERROR = 64;

  /** The latest samples of holds of about one length. */
  private static final class Samples {
    private static final int MEMORY = 128;

    /** Twice the standard deviation of a share that rests on a full memory. */
    private static final double ERROR = 0.09;

    int count;
    double spanNanos;
    double partNanos;

    void add(long span, long part) {
      count = Math.min(count + 1, FIRST_SAMPLES);
      spanNanos += span - spanNanos / MEMORY;
      partNanos += part - partNanos / MEMORY;
    }

    double share() {
      return Math.min(1, partNanos / spanNanos);
    }
  }

  private final Samples quick = new Samples();
  private final Samples delayed = new Samples();
  private long creditNanos;

  public boolean mayBeEstimated() {
    return quick.count >= FIRST_SAMPLES && creditNanos > 0;
  }

  /** A hold was timed, and was drawn from this many. */
  public void measured(long span, long part, int standsFor) {
    if (span <= QUICK_NANOS) {
      quick.add(span, part);
      creditNanos += part * standsFor / KNOWN_PER_ERROR;
    } else if (span <= DELAYED_NANOS) {
      delayed.add(span, part);
    }
  }

  /**
   * For one that was not timed, and in which the collector has stopped the program. That comes at
   * any moment alike, so the errors cancel.
   */
  public long estimatePaused(long span) {
    return (long) (span * quick.share());
  }

  /** For a hold that was not timed. */
  public long estimate(long span) {
    if (span <= QUICK_NANOS) {
      return (long) (span * quick.share());
    }
    boolean isLikeOthers = span <= DELAYED_NANOS && delayed.count >= Samples.MEMORY;
    double share = (isLikeOthers ? delayed : quick).share();
    creditNanos -= (long) (span * (isLikeOthers ? Samples.ERROR : Math.max(share, 1 - share)));
    return (long) (span * share);
  }
}
