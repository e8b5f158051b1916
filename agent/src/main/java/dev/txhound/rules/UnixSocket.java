package dev.txhound.rules;

import dev.txhound.config.AllowList;

/** A Unix domain socket, shown as a file is. */
public final class UnixSocket extends Target {
  private final FileTarget file;

  public UnixSocket(String path) {
    this.file = new FileTarget(path);
  }

  @Override
  String shown() {
    return "unix:" + file.shown();
  }

  @Override
  boolean isAllowedBy(AllowList allowed) {
    return file.isAllowedBy(allowed);
  }
}
