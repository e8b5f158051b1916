package dev.txhound.integration.glassfish;

import dev.txhound.integration.Integration;
import dev.txhound.library.Library;

/** GlassFish and Payara. */
public final class GlassFishIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.proxies("(.*?)__EJB31_Generated__(.+?)__Intf__.*", "$1$2");
  }
}
