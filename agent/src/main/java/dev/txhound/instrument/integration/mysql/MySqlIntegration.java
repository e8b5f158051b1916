package dev.txhound.instrument.integration.mysql;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.jdbc.connection.Connections;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import java.sql.Connection;

/** MySQL's and MariaDB's drivers, which speak one protocol. */
public final class MySqlIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    String mariadb = "org.mariadb.jdbc:mariadb-java-client";
    fit.range("MariaDB Connector/J 2", mariadb).at("2.7.5", "2.7.15");
    fit.reads(MySqlDialect.MARIADB_2_CONNECTION, "<init>(Protocol)", "protocol");
    fit.reads("org.mariadb.jdbc.internal.failover.FailoverProxy", "listener.currentProtocol");
    fit.reads(
        "org.mariadb.jdbc.internal.protocol.MasterProtocol",
        "<init>(UrlParser,GlobalStateInfo,ReentrantLock,LruTraceCache)",
        "socket",
        "getServerThreadId()",
        "getUrlParser()",
        "getHostAddress()",
        "setHostAddress(HostAddress)",
        "connect()");

    fit.range("MariaDB Connector/J", mariadb)
        .at("3.0.4", "3.3.7", "3.4.0", "4.0.0")
        .before("3.4.0", "ReentrantLock")
        .since("3.4.0", "ClosableLock");
    fit.reads(
        MySqlDialect.MARIADB_CONNECTION,
        "<init>(Configuration,ReentrantLock,Client)",
        "<init>(Configuration,ClosableLock,Client)",
        "getThreadId()",
        "conf",
        "lock.<init>()",
        "client.getHostAddress()",
        "client.socket",
        "client.context.serverStatus",
        "client.currentClient.socket",
        "client.currentClient.context.serverStatus");
    fit.reads(
        "org.mariadb.jdbc.client.impl.StandardClient",
        "<init>(Configuration,HostAddress,ReentrantLock,boolean)",
        "<init>(Configuration,HostAddress,ClosableLock,boolean)");

    fit.range("MySQL Connector/J 5", "mysql:mysql-connector-java").at("5.1.49");
    fit.reads(MySqlDialect.MYSQL_5_CONNECTION, "getId()", "duplicate()", "io.mysqlConnection");

    fit.range("MySQL Connector/J")
        .in("mysql:mysql-connector-java")
        .at("8.0.29")
        .in("com.mysql:mysql-connector-j")
        .at("26.10.0");
    fit.reads(
        MySqlDialect.MYSQL_CONNECTION,
        "getId()",
        "getInstance(HostInfo)",
        "origHostInfo",
        "realProxy",
        "session.protocol.serverSession.statusFlags",
        "session.protocol.socketConnection.mysqlSocket");
    fit.reads("com.mysql.cj.jdbc.ha.MultiHostConnectionProxy", "currentConnection");
    fit.reads("com.mysql.cj.jdbc.ha.ReplicationConnectionProxy", "currentConnection");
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
    connections.speaks(
        MySqlDialect.MARIADB_2_CONNECTION, new OlderMySqlDialect(KillQuery.MARIADB_2));
    connections.speaks(MySqlDialect.MYSQL_5_CONNECTION, new OlderMySqlDialect(KillQuery.MYSQL_5));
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
