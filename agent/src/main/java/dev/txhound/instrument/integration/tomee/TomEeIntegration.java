package dev.txhound.instrument.integration.tomee;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.integration.tomcatjdbc.TomcatJdbcIntegration;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** TomEE, which pools with Tomcat's pool or with DBCP. */
@NullMarked
public final class TomEeIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    String jars = "org.apache.tomee:openejb-core,tomee-jdbc";
    String pool = "org.apache.tomcat:tomcat-jdbc:";
    fit.range("TomEE")
        .in(jars, pool + "9.0.63")
        .at("8.0.10")
        .in(jars, pool + "11.0.29")
        .at("10.1.4");
  }

  @Override
  public void describe(Library library) {
    // Its handles borrow from the pool at their first use.
    library.classes(Role.WRAPPER, "org.apache.openejb.resource.jdbc.managed.");
  }

  @Override
  public void install(Probes probes) {
    // It hides the settings of Tomcat's pool behind a proxy, which has no fields to read.
    probes
        .jdbc()
        .pools
        .describe(
            "org.apache.tomee.jdbc.TomEEDataSourceCreator$TomEEDataSource",
            TomcatJdbcIntegration.layout("tomee")
                .jndiName("name")
                .url("poolProperties.getUrl()")
                .size("poolProperties.getMaxActive()"));
  }
}
