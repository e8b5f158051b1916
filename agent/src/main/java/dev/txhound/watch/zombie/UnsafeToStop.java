package dev.txhound.watch.zombie;

/** A cancel was not sent, since it might have done harm. The message is the agent's own text. */
public final class UnsafeToStop extends Exception {
  private static final long serialVersionUID = 1;

  public UnsafeToStop(String why) {
    super(why);
  }
}
