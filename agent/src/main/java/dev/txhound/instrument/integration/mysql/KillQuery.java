package dev.txhound.instrument.integration.mysql;

import static java.util.Objects.requireNonNull;

import dev.txhound.support.reflect.FieldPath;
import dev.txhound.support.reflect.FieldReader;
import dev.txhound.support.reflect.Getters;
import dev.txhound.watch.zombie.UnsafeToStop;
import java.lang.reflect.Constructor;
import java.lang.reflect.Proxy;
import java.net.Socket;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Stops a statement on MariaDB or MySQL. {@code KILL QUERY} goes over a new connection, which a
 * balancer may lead to another server, where the same id is somebody else's. So it is sent only if
 * the server that answers lists that id with the very port of the statement's own socket.
 */
enum KillQuery {
  MARIADB {
    @Override
    @Nullable Object idOf(Object connection) throws ReflectiveOperationException {
      return Getters.get(connection, "getThreadId");
    }

    @Override
    @Nullable Object socketOf(Object connection) {
      Object client = CLIENT.read(connection);
      return SOCKET.read(SOCKET.read(client) == null ? CURRENT_CLIENT.read(client) : client);
    }

    /** The driver's public ways to connect would choose the host anew, or borrow from its pool. */
    @Override
    @Nullable Object connectBeside(Object connection) throws ReflectiveOperationException {
      Object settings = CONFIGURATION.read(connection);
      Object host = Getters.get(CLIENT.read(connection), "getHostAddress");
      Object lock = create(requireNonNull(LOCK.read(connection)).getClass());
      Class<?> clients = classOf(connection, "org.mariadb.jdbc.client.impl.StandardClient");
      Object client = create(clients, settings, host, lock, false);
      return create(classOf(connection, MySqlDialect.MARIADB_CONNECTION), settings, lock, client);
    }
  },

  MARIADB_2 {
    @Override
    @Nullable Object idOf(Object connection) throws ReflectiveOperationException {
      return Getters.get(protocolOf(connection), "getServerThreadId");
    }

    @Override
    @Nullable Object socketOf(Object connection) {
      return SOCKET.read(protocolOf(connection));
    }

    @Override
    @Nullable Object connectBeside(Object connection) throws ReflectiveOperationException {
      Object own = protocolOf(connection);
      Object host = requireNonNull(Getters.get(own, "getHostAddress"));
      Class<?> type = classOf(connection, "org.mariadb.jdbc.internal.protocol.MasterProtocol");
      Object protocol =
          create(type, Getters.get(own, "getUrlParser"), null, new ReentrantLock(), null);
      type.getMethod("setHostAddress", host.getClass()).invoke(protocol, host);
      Getters.get(protocol, "connect");
      return create(classOf(connection, MySqlDialect.MARIADB_2_CONNECTION), protocol);
    }

    /** With several hosts it is a proxy, and a call of that might fail over. */
    private @Nullable Object protocolOf(Object connection) {
      Object protocol = PROTOCOL.read(connection);
      return protocol instanceof Proxy
          ? CURRENT_PROTOCOL.read(Proxy.getInvocationHandler(protocol))
          : protocol;
    }
  },

  MYSQL {
    @Override
    @Nullable Object socketOf(Object connection) {
      return MYSQL_SOCKET.read(connection);
    }

    @Override
    @Nullable Object connectBeside(Object connection) throws ReflectiveOperationException {
      return classOf(connection, MySqlDialect.MYSQL_CONNECTION)
          .getMethod("getInstance", classOf(connection, "com.mysql.cj.conf.HostInfo"))
          .invoke(null, HOST.read(connection));
    }
  },

  MYSQL_5 {
    @Override
    @Nullable Object socketOf(Object connection) {
      return MYSQL_5_SOCKET.read(connection);
    }

    @Override
    @Nullable Object connectBeside(Object connection) throws ReflectiveOperationException {
      return Getters.get(connection, "duplicate");
    }
  };

  private static final FieldReader CLIENT = new FieldReader("client");
  private static final FieldReader CURRENT_CLIENT = new FieldReader("currentClient");
  private static final FieldReader SOCKET = new FieldReader("socket");
  private static final FieldReader CONFIGURATION = new FieldReader("conf");
  private static final FieldReader LOCK = new FieldReader("lock");
  private static final FieldReader PROTOCOL = new FieldReader("protocol");
  private static final FieldPath CURRENT_PROTOCOL = new FieldPath("listener.currentProtocol");
  private static final FieldReader HOST = new FieldReader("origHostInfo");
  private static final FieldPath MYSQL_SOCKET =
      new FieldPath("session.protocol.socketConnection.mysqlSocket");
  private static final FieldPath MYSQL_5_SOCKET = new FieldPath("io.mysqlConnection");

  /** The server's number for the connection. */
  @Nullable Object idOf(Object connection) throws ReflectiveOperationException {
    return Getters.get(connection, "getId");
  }

  abstract @Nullable Object socketOf(Object connection);

  /** A new connection with the same login, to the same one of its URL's hosts. */
  abstract @Nullable Object connectBeside(Object connection) throws ReflectiveOperationException;

  void send(Object connection) throws SQLException, ReflectiveOperationException, UnsafeToStop {
    int port = localPort(connection);
    long id = (Long) requireNonNull(idOf(connection));
    try (Connection beside = (Connection) requireNonNull(connectBeside(connection));
        Statement statement = beside.createStatement()) {
      if (isRunning(statement, id, port)) {
        statement.execute("KILL QUERY " + id);
      }
    }
  }

  /** Zero for a Unix socket, which the server lists without a port. */
  private int localPort(Object connection) throws UnsafeToStop {
    Object socket = socketOf(connection);
    if (socket instanceof Socket) {
      return Math.max(0, ((Socket) socket).getLocalPort());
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

  /** By its one public constructor with so many parameters, whose types differ by version. */
  private static Object create(Class<?> type, @Nullable Object... arguments)
      throws ReflectiveOperationException {
    for (Constructor<?> constructor : type.getConstructors()) {
      if (constructor.getParameterCount() == arguments.length) {
        return constructor.newInstance(arguments);
      }
    }
    throw new NoSuchMethodException(type.getName());
  }
}
