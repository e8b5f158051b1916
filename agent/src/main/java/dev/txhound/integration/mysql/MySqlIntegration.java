package dev.txhound.integration.mysql;

import dev.txhound.integration.Integration;
import dev.txhound.integration.Probes;
import dev.txhound.library.Fit;
import dev.txhound.library.Library;
import dev.txhound.library.Role;
import dev.txhound.probe.jdbc.connection.Connections;
import dev.txhound.weave.HookPoint;
import java.sql.Connection;

/** MySQL's and MariaDB's drivers, which speak one protocol. */
public final class MySqlIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("MariaDB Connector/J", "org.mariadb.jdbc:mariadb-java-client")
        .at("2.7.5", "3.0.4", "3.3.3", "3.4.0", "3.5.11", "4.0.0");
    fit.range("MySQL Connector/J")
        .in("mysql:mysql-connector-java")
        .at("5.1.49", "8.0.29")
        .in("com.mysql:mysql-connector-j")
        .at("26.10.0");
  }

  @Override
  public void describe(Library library) {
    library.classes(Role.DRIVER, "com.mysql.cj.", "com.mysql.jdbc.", "org.mariadb.");
    library.classes(Role.WRAPPER, "com.mysql.cj.jdbc.ha.");
  }

  @Override
  public void install(Probes probes) {
    Connections connections = probes.jdbc().connections;
    connections.speaks(MySqlDialect.MARIADB_CONNECTION, MySqlDialect.MARIADB);
    connections.speaks(MySqlDialect.MYSQL_CONNECTION, MySqlDialect.MYSQL);
    connections.speaks("org.mariadb.jdbc.MariaDbConnection", MySqlDialect.OLDER);
    connections.speaks("com.mysql.jdbc.ConnectionImpl", MySqlDialect.OLDER);
    // A host's connection is put under its switch only after its first calls.
    probes.hooks.add(
        HookPoint.in(MySqlDialect.MYSQL_CONNECTION, "setProxy("),
        (thread, connection, none) ->
            (result, failure) -> {
              if (connection instanceof Connection) {
                connections.engineChanged((Connection) connection);
              }
            });
  }
}
