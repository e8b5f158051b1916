package dev.txhound.integration.weld;

import dev.txhound.integration.Integration;
import dev.txhound.library.Fit;
import dev.txhound.library.Library;

/** Weld. */
public final class WeldIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Weld", "org.jboss.weld:weld-core-impl").at("3.1.9.Final", "7.0.0.Final");
    fit.texts("$Proxy$", "$$super");
  }

  @Override
  public void describe(Library library) {
    library.proxies("(.+?)\\$Proxy\\$.*", "$1");
    library.methods("(.+)\\$\\$super", "$1");
  }
}
