package dev.txhound.integration.mysql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.txhound.reflect.FieldPath;
import dev.txhound.reflect.FieldReader;
import dev.txhound.reflect.Getters;
import dev.txhound.zombie.UnsafeToStop;
import java.lang.reflect.Array;
import java.net.Socket;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stops a statement on MariaDB or MySQL. {@code KILL QUERY} goes over a new connection, which a
 * balancer may lead to another server, where the same id is somebody else's. So it is sent only if
 * the server that answers lists that id with the very port of the statement's own socket.
 */
enum KillQuery {
  MARIADB("getThreadId", "client.socket", "client.currentClient.socket") {
    @Override
    @Nullable Object connectBeside(Object connection) throws ReflectiveOperationException {
      Object client = CLIENT.read(connection);
      Object builder = Getters.get(CONFIGURATION.read(connection), "toBuilder");
      Class<?> modes = classOf(connection, "org.mariadb.jdbc.export.HaMode");
      Class<?> type = requireNonNull(builder).getClass();
      Object host = requireNonNull(Getters.get(client, "getHostAddress"));
      Object hosts = Array.newInstance(host.getClass(), 1);
      Array.set(hosts, 0, host);
      type.getMethod("addresses", hosts.getClass()).invoke(builder, hosts);
      type.getMethod("haMode", modes).invoke(builder, modes.getField("NONE").get(null));
      Getters.get(builder, "pool", Boolean.class, false);
      Object alone = requireNonNull(Getters.get(builder, "build"));
      return classOf(connection, "org.mariadb.jdbc.Driver")
          .getMethod("connect", alone.getClass())
          .invoke(null, alone);
    }
  },
  MYSQL("getId", "session.protocol.socketConnection.mysqlSocket") {
    @Override
    @Nullable Object connectBeside(Object connection) throws ReflectiveOperationException {
      return classOf(connection, MySqlDialect.MYSQL_CONNECTION)
          .getMethod("getInstance", classOf(connection, "com.mysql.cj.conf.HostInfo"))
          .invoke(null, HOST.read(connection));
    }
  };

  private static final FieldReader CLIENT = new FieldReader("client");
  private static final FieldReader CONFIGURATION = new FieldReader("conf");
  private static final FieldReader HOST = new FieldReader("origHostInfo");

  private final String idGetter;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<FieldPath> sockets;

  KillQuery(String idGetter, String... pathsToSocket) {
    this.idGetter = idGetter;
    this.sockets = Stream.of(pathsToSocket).map(FieldPath::new).collect(toList());
  }

  /** A new connection with the same login, to the same one of its URL's hosts. */
  abstract @Nullable Object connectBeside(Object connection) throws ReflectiveOperationException;

  void send(Object connection) throws SQLException, ReflectiveOperationException, UnsafeToStop {
    long id = (Long) requireNonNull(Getters.get(connection, idGetter));
    int port = localPort(connection);
    try (Connection beside = (Connection) requireNonNull(connectBeside(connection));
        Statement statement = beside.createStatement()) {
      if (isRunning(statement, id, port)) {
        statement.execute("KILL QUERY " + id);
      }
    }
  }

  /** Zero for a Unix socket, which the server lists without a port. */
  private int localPort(Object connection) throws UnsafeToStop {
    for (FieldPath path : sockets) {
      Object socket = path.read(connection);
      if (socket instanceof Socket) {
        return Math.max(0, ((Socket) socket).getLocalPort());
      }
    }
    throw new UnsafeToStop("this version of the driver does not show its socket");
  }

  private static boolean isRunning(Statement statement, long id, int port)
      throws SQLException, UnsafeToStop {
    // Unlike a SELECT, this is not sent on to a replica by a proxy that splits reads from writes.
    try (ResultSet sessions = statement.executeQuery("SHOW PROCESSLIST")) {
      while (sessions.next()) {
        String host = String.valueOf(sessions.getString("Host"));
        if (sessions.getLong("Id") == id
            && (port == 0 ? host.equals("localhost") : host.endsWith(":" + port))) {
          return !"Sleep".equals(sessions.getString("Command"));
        }
      }
    }
    throw new UnsafeToStop(
        "the server does not list its connection, as behind a balancer or a proxy, where KILL QUERY could hit another client");
  }

  private static Class<?> classOf(Object connection, String name) throws ClassNotFoundException {
    return Class.forName(name, true, connection.getClass().getClassLoader());
  }
}
