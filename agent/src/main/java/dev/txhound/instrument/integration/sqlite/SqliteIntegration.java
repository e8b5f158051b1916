package dev.txhound.instrument.integration.sqlite;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.jdbc.connection.Dialect;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import dev.txhound.support.sql.Syntax;
import org.jspecify.annotations.NullMarked;

/** SQLite's driver. */
@NullMarked
public final class SqliteIntegration implements Integration {
  public static final Syntax SYNTAX =
      new Syntax(Syntax.Trait.PLAIN_BACKSLASH, Syntax.Trait.SAVEPOINT_BEGINS);

  @Override
  public void fits(Fit fit) {
    fit.range("SQLite's driver", "org.xerial:sqlite-jdbc").at("3.36.0.3", "3.54.1.0");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.DRIVER);
    library.classes(Role.EMBEDDED_DATABASE, "sqlite:");
  }

  @Override
  public void install(Probes probes) {
    probes.jdbc().connections.speaks("org.sqlite.", new Dialect(SYNTAX, Dialect.Ddl.JOINS));
  }
}
