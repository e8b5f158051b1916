package dev.txhound.integration.mysql;

import dev.txhound.integration.Integration;
import dev.txhound.integration.Probes;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** MySQL's and MariaDB's drivers, which speak one protocol. */
public final class MySqlIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.testedWith("26.10.0", "3.5.11");
    library.classes(Role.DRIVER, "com.mysql.cj.", "com.mysql.jdbc.", "org.mariadb.");
  }

  @Override
  public void install(Probes probes) {
    probes.jdbc().connections.speaks(MySqlDialect.MARIADB_CONNECTION, MySqlDialect.MARIADB);
    probes.jdbc().connections.speaks(MySqlDialect.MYSQL_CONNECTION, MySqlDialect.MYSQL);
  }
}
