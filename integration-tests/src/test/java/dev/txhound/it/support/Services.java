package dev.txhound.it.support;

import static dev.txhound.it.support.Steps.LOOPBACK;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.demo.PgBouncer;
import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Servers from the PATH, each started on loopback by the first test that needs it. */
public final class Services {
  private static final Map<String, Integer> ports = new HashMap<>();
  private static final AtomicInteger nextPort =
      new AtomicInteger(ThreadLocalRandom.current().nextInt(12_000, 30_000));
  private static PgBouncer pgBouncer;

  @FunctionalInterface
  private interface Starter {
    void start(Path folder, int port) throws Exception;
  }

  private Services() {}

  public static int redis() throws Exception {
    return need(
        "redis",
        (folder, port) ->
            serve(
                folder,
                port,
                Map.of(),
                program("redis-server"),
                "--bind",
                Steps.LOOPBACK,
                "--port",
                "" + port,
                "--save",
                ""));
  }

  /** Has a database named shop, and a root without a password. */
  public static int mariadb() throws Exception {
    return mariadb("mariadb");
  }

  /** Each name has a server of its own. */
  public static int mariadb(String name) throws Exception {
    return need(
        name,
        (folder, port) -> {
          runToEnd(
              folder,
              program("mariadb-install-db"),
              "--no-defaults",
              "--datadir=" + folder.resolve("data"),
              "--auth-root-authentication-method=normal");
          serveSql(program("mariadbd"), folder, port);
        });
  }

  /** Likewise. Debian's mysqld is MariaDB, so MySQL's own is named by MYSQLD. */
  public static int mysql() throws Exception {
    String mysqld = System.getenv("MYSQLD") == null ? program("mysqld") : System.getenv("MYSQLD");
    return need(
        "mysql",
        (folder, port) -> {
          runToEnd(
              folder,
              mysqld,
              "--no-defaults",
              "--initialize-insecure",
              "--datadir=" + folder.resolve("data"));
          serveSql(mysqld, folder, port, "--mysqlx=OFF");
        });
  }

  private static void serveSql(String server, Path folder, int port, String... more)
      throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                server,
                "--no-defaults",
                "--datadir=" + folder.resolve("data"),
                "--socket=socket",
                "--bind-address=" + Steps.LOOPBACK,
                "--port=" + port,
                "--user=" + System.getProperty("user.name"),
                "--innodb-flush-log-at-trx-commit=0"));
    command.addAll(List.of(more));
    serve(folder, port, Map.of(), command.toArray(new String[0]));
    try (Connection c =
        DriverManager.getConnection(
            "jdbc:mariadb://" + Steps.LOOPBACK + ":" + port + "/?user=root")) {
      Db.sql(c, "CREATE DATABASE shop");
      Db.sql(c, "CREATE TABLE shop.orders (id int PRIMARY KEY, status varchar(100))");
    }
  }

  /** In transaction mode, in front of the tests' PostgreSQL. Returns its JDBC URL. */
  public static synchronized String pgBouncer() throws Exception {
    if (pgBouncer == null) {
      pgBouncer = PgBouncer.start(Jvm.databaseUrl(), 20, Jvm.withoutAgent().folder);
      Cleanup.atEndOfTests(pgBouncer);
    }
    return pgBouncer.url();
  }

  public static int rabbitMq() throws Exception {
    return need(
        "rabbitmq",
        (folder, port) -> {
          // A name server of its own, since the one that Erlang starts would stay behind.
          int names = freePort();
          serve(
              folder,
              names,
              Map.of(),
              program("epmd"),
              "-address",
              Steps.LOOPBACK,
              "-port",
              "" + names);
          Map<String, String> environment = new HashMap<>();
          environment.put("HOME", folder.toString());
          environment.put("ERL_EPMD_PORT", "" + names);
          environment.put("ERL_EPMD_ADDRESS", Steps.LOOPBACK);
          environment.put("RABBITMQ_NODENAME", "txhound@localhost");
          environment.put("RABBITMQ_NODE_IP_ADDRESS", Steps.LOOPBACK);
          environment.put("RABBITMQ_NODE_PORT", "" + port);
          environment.put("RABBITMQ_DIST_PORT", "" + freePort());
          environment.put(
              "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS", "-kernel inet_dist_use_interface {127,0,0,1}");
          for (String name :
              List.of("MNESIA_BASE", "LOG_BASE", "ENABLED_PLUGINS_FILE", "CONFIG_FILE")) {
            environment.put("RABBITMQ_" + name, folder.resolve(name).toString());
          }
          serve(folder, port, environment, program("rabbitmq-server"));
        });
  }

  private static synchronized int need(String name, Starter starter) throws Exception {
    if (!ports.containsKey(name)) {
      int port = freePort();
      starter.start(Jvm.withoutAgent().folder, port);
      ports.put(name, port);
    }
    return ports.get(name);
  }

  /** Of the database that {@code mariadb}, {@code mysql} or {@code pgbouncer} serves. */
  public static String jdbcUrl(String server) throws Exception {
    return server.equals("pgbouncer")
        ? pgBouncer()
        : "jdbc:"
            + server
            + "://"
            + LOOPBACK
            + ":"
            + (server.equals("mysql") ? mysql() : mariadb())
            + "/shop?user=root";
  }

  /**
   * Not one that the system picks, since it could give that to another test before a slow server
   * has bound it. The system's own range begins at 32768.
   */
  public static int freePort() throws IOException {
    while (true) {
      int port = nextPort.getAndIncrement();
      try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getByName(Steps.LOOPBACK))) {
        return port;
      } catch (BindException taken) {
        // On to the next.
      }
    }
  }

  public static String program(String name) {
    // Debian's rabbitmq-server in /usr/sbin is a wrapper for the system's own instance.
    String path = "/usr/lib/rabbitmq/bin:" + System.getenv("PATH") + ":/usr/sbin";
    return Stream.of(path.split(":"))
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(() -> new AssertionError(name + " is not installed"))
        .toString();
  }

  private static Process start(Path folder, Map<String, String> environment, String... command)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().putAll(environment);
    return builder
        .redirectOutput(ProcessBuilder.Redirect.appendTo(folder.resolve("output").toFile()))
        .start();
  }

  private static void runToEnd(Path folder, String... command) throws Exception {
    assertThat(start(folder, Map.of(), command).waitFor()).as("see " + folder).isZero();
  }

  private static void serve(
      Path folder, int port, Map<String, String> environment, String... command) throws Exception {
    Process server = start(folder, environment, command);
    Cleanup.atEndOfTests(
        () -> {
          server.descendants().collect(toList()).forEach(ProcessHandle::destroyForcibly);
          server.destroyForcibly().waitFor();
        });
    Steps.await(
        () -> {
          assertThat(server.isAlive()).as("see " + folder).isTrue();
          try (Socket socket = new Socket(Steps.LOOPBACK, port)) {
            return true;
          } catch (ConnectException notYet) {
            return false;
          }
        });
  }
}
