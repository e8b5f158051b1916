package dev.txhound.instrument.attach;

/** A process that must not be attached to. It has been neither signalled nor stopped. */
public final class Unreachable extends Exception {
  private static final long serialVersionUID = 1;

  public Unreachable(long pid, String reason) {
    super("process " + pid + " " + reason);
  }
}
