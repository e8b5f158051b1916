package dev.txhound.support.config;

/** An unknown key, a bad value or a bad file. The message is one line for the user. */
public final class BadOptionException extends Exception {
  private static final long serialVersionUID = 1;

  BadOptionException(String message) {
    super(message);
  }
}
