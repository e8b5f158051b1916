package dev.txhound.config;

/** An unknown key or a bad value. The message is one line for the user. */
public final class BadOptionException extends Exception {
  private static final long serialVersionUID = 1;

  BadOptionException(String message) {
    super(message);
  }
}
