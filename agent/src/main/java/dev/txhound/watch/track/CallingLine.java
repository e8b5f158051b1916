package dev.txhound.watch.track;

import dev.txhound.analysis.stack.CallingLines;
import org.jspecify.annotations.Nullable;

/** The line of the application's that is making a call, as woven code has announced it. */
public final class CallingLine {
  /** What it calls. These are no enum, since storing a reference costs the collector more. */
  public static final int JDBC = 0;

  public static final int COMMIT_MODE = 1;
  public static final int BEGINNING = 2;

  /** Stands for a receiver that passes the call on to an object of any class. */
  public static final Object ANY = new Object();

  private static final int ANY_CLASS = -1;

  private int number;
  private int call;

  /** A hash of the class of what it is about to call, or zero. */
  private int receiver;

  private boolean isRunning;

  public void announce(int line, int itsCall, @Nullable Object target) {
    number = line;
    call = itsCall;
    isRunning = false;
    receiver = target == null ? 0 : target == ANY ? ANY_CLASS : target.getClass().hashCode();
  }

  /** The line that has announced the call which this has just been given. Asking uses it up. */
  public int take(@Nullable Object target, boolean begins) {
    int announced = receiver;
    if (announced == 0 || begins != (call == BEGINNING)) {
      return CallingLines.NONE;
    }
    receiver = 0;
    return announced == ANY_CLASS || (target != null && announced == target.getClass().hashCode())
        ? number
        : CallingLines.NONE;
  }

  public boolean isExpected() {
    return receiver != 0 && call != BEGINNING;
  }

  public void setRunning(boolean is) {
    isRunning = is;
  }

  /** The line whose call of JDBC is running, if any. */
  public int inJdbc() {
    return isRunning && call != BEGINNING ? number : CallingLines.NONE;
  }

  /** The line for which a framework is beginning a transaction right now, if any. */
  public int beginning() {
    return isRunning && call == BEGINNING ? number : CallingLines.NONE;
  }

  boolean setsCommitMode() {
    return isRunning && call == COMMIT_MODE;
  }

  void hasBegun() {
    isRunning &= call != BEGINNING;
  }
}
