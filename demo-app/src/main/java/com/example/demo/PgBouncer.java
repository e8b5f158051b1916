package com.example.demo;

import java.io.File;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.postgresql.Driver;

/** The installed PgBouncer, on loopback and in transaction mode. */
public final class PgBouncer implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int SPARE_CLIENTS = 100;

  private final Process process;
  private final int port;

  private PgBouncer(Process process, int port) {
    this.process = process;
    this.port = port;
  }

  /** Opens up to that many connections to the schema of {@link Database#url}. */
  public static PgBouncer start(String databaseUrl, int connections, Path folder)
      throws IOException, InterruptedException {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    List<String> command = new ArrayList<>();
    if (System.getProperty("user.name").equals("root")) {
      // It refuses to run as root.
      command.addAll(List.of("unshare", "-U"));
    }
    // A private file, because it has the password.
    Path settings = Files.createTempFile(folder, "pgbouncer-", ".ini");
    try {
      Files.write(settings, settings(databaseUrl, connections, port));
      command.addAll(List.of(program().toString(), settings.toAbsolutePath().toString()));
      Path log = folder.resolve("pgbouncer.log");
      Process process =
          new ProcessBuilder(command)
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
      PgBouncer bouncer = new PgBouncer(process, port);
      try {
        bouncer.awaitListening(log);
      } catch (IOException | InterruptedException e) {
        bouncer.close();
        throw e;
      }
      return bouncer;
    } finally {
      Files.delete(settings);
    }
  }

  private static Path program() {
    // Debian puts it in /usr/sbin, which is not on an ordinary user's PATH.
    String folders = System.getenv().getOrDefault("PATH", "") + File.pathSeparator + "/usr/sbin";
    String named = System.getenv("PGBOUNCER");
    Stream<Path> places =
        named == null
            ? Stream.of(folders.split(File.pathSeparator, -1)).map(f -> Path.of(f, "pgbouncer"))
            : Stream.of(Path.of(named));
    String lack =
        named == null
            ? "the program pgbouncer is not on the PATH or in /usr/sbin"
            : "PGBOUNCER=" + named + " is no program";
    return places
        .filter(place -> Files.isRegularFile(place) && Files.isExecutable(place))
        .findFirst()
        .orElseThrow(() -> new Refusal(lack + ": install PgBouncer 1.18 or newer"));
  }

  private static List<String> settings(String databaseUrl, int connections, int port) {
    Properties url = Objects.requireNonNull(Driver.parseURL(databaseUrl, null));
    return List.of(
        "[databases]",
        String.format(
            "shop = host=%s port=%s dbname=%s user=%s password=%s connect_query=%s",
            url.getProperty("PGHOST"),
            url.getProperty("PGPORT"),
            quoted(url.getProperty("PGDBNAME")),
            quoted(url.getProperty("user", System.getProperty("user.name"))),
            quoted(url.getProperty("password", "none")),
            quoted("SET search_path = " + url.getProperty("currentSchema"))),
        "[pgbouncer]",
        "listen_addr = " + LOOPBACK,
        "listen_port = " + port,
        "unix_socket_dir =",
        "auth_type = any",
        "pool_mode = transaction",
        "default_pool_size = " + connections,
        "max_client_conn = " + (connections + SPARE_CLIENTS),
        "ignore_startup_parameters = extra_float_digits");
  }

  private static String quoted(String value) {
    return "'" + value.replace("'", "''") + "'";
  }

  private void awaitListening(Path log) throws IOException, InterruptedException {
    long end = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
    while (process.isAlive() && System.nanoTime() - end < 0) {
      try (Socket probe = new Socket(InetAddress.getLoopbackAddress(), port)) {
        return;
      } catch (ConnectException notYet) {
        Thread.sleep(10);
      }
    }
    throw new IOException("PgBouncer did not start:\n" + Files.readString(log));
  }

  /** Statements are not prepared on the server, since the next one may run on another. */
  public String url() {
    return "jdbc:postgresql://" + LOOPBACK + ":" + port + "/shop?user=any&prepareThreshold=0";
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
