package dev.txhound.watch.targets;

import dev.txhound.support.config.AllowList;

/** A Unix domain socket, shown as a file is. */
public final class UnixSocket extends Target {
  private final FileTarget file;

  public UnixSocket(String path) {
    this.file = new FileTarget(path);
  }

  @Override
  public String shown() {
    return "unix:" + file.shown();
  }

  @Override
  public String sequenceKey() {
    return "unix:" + file.sequenceKey();
  }

  @Override
  public boolean isAllowedBy(AllowList allowed) {
    return file.isAllowedBy(allowed);
  }
}
