package dev.txhound.support.sample;

/** Up to a hundred a second, nothing is estimated. Racy: a lost count allows one more. */
public final class Budget {
  public static final int PER_SECOND = 100;

  private int left = PER_SECOND;
  private boolean wasUsedUp;

  /** False once this second's are used up. */
  public boolean take() {
    if (left <= 0) {
      return false;
    }
    left--;
    return true;
  }

  public boolean isUsedUp() {
    return left <= 0;
  }

  /** Whether it is used up in this second, or was in the last. */
  public boolean isTight() {
    return left <= 0 || wasUsedUp;
  }

  /** Called once a second. */
  public void renew() {
    wasUsedUp = left <= 0;
    left = PER_SECOND;
  }
}
