package dev.txhound.integration.weld;

import dev.txhound.integration.Integration;
import dev.txhound.library.Library;

/** Weld. */
public final class WeldIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.proxies("(.+?)\\$Proxy\\$.*", "$1");
    library.methods("(.+)\\$\\$super", "$1");
  }
}
