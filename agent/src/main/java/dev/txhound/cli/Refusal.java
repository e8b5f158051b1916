package dev.txhound.cli;

/** Wrong usage, or nothing to judge. The message is one line for the user. */
final class Refusal extends Exception {
  private static final long serialVersionUID = 1;

  Refusal(String message) {
    super(message);
  }
}
