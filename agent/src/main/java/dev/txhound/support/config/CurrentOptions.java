package dev.txhound.support.config;

/** The options in force, which attaching again replaces. */
public final class CurrentOptions {
  private volatile Options options;

  public CurrentOptions(Options first) {
    options = first;
  }

  public Options get() {
    return options;
  }

  public void set(Options next) {
    options = next;
  }
}
