package dev.txhound.instrument.integration.weld;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import org.jspecify.annotations.NullMarked;

/** Weld. */
@NullMarked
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
