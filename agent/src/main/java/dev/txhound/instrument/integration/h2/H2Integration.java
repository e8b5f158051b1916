package dev.txhound.instrument.integration.h2;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** H2. */
@NullMarked
public final class H2Integration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("H2", "com.h2database:h2")
        .at("1.4.200", "2.1.212", "2.5.252")
        .before("2.1.212", "pageStore");
    fit.reads("org.h2.jdbc.JdbcConnection", "session.transaction", "session.database.pageStore");
    fit.reads("org.h2.jdbc.JdbcStatement", "executingCommand.cancel");
    fit.texts("SessionRemote");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.DRIVER);
    library.classes(Role.EMBEDDED_DATABASE, "h2:");
  }

  @Override
  public void install(Probes probes) {
    probes.jdbc().connections.speaks("org.h2.jdbc.JdbcConnection", H2Dialect.DIALECT);
  }
}
