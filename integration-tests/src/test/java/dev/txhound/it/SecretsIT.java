package dev.txhound.it;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Db.sql;
import static dev.txhound.it.support.Run.FILE;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import com.zaxxer.hikari.HikariDataSource;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Live;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import dev.txhound.it.support.Services;
import dev.txhound.it.support.ShortClassPath;
import dev.txhound.it.support.Steps;
import java.io.IOException;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A marker is planted, in forms that a seed picks, wherever a program makes text at run time. No
 * output may have it.
 */
@ShortClassPath({ShortClassPath.MARIADB_AND_MYSQL, ShortClassPath.SQLITE})
class SecretsIT {
  private static final long SEED = Long.getLong("it.seed", 13);
  private static final int ROUNDS = 2;

  /** Letters alone, so that it can pass for a word. */
  private static final String MARKER = "zqmarkerzq";

  private static final List<String> FORMS =
      List.of("%s", "%s4711", "sk_live_%s", "ann.%s", "%s@example.test", "a-%s", "a %s", "Ü%s");
  private static final List<String> SQL =
      List.of(
          "UPDATE orders SET status = '%s' WHERE id = 0",
          "UPDATE orders SET status = %s WHERE id = 0",
          "UPDATE orders SET status = \"%s\" WHERE id = 0",
          "SELECT id /* %s */ FROM orders -- %s",
          "SELECT /*! '*/ %s' */ id FROM orders",
          "SELECT 1 AS [size 12\"], \"%s\"",
          "SELECT €%s",
          "SET app.key TO %s",
          "SET app.key = \"%s\"",
          "SET @key = %s",
          "PRAGMA key = %s",
          "SAVEPOINT %s",
          "ALTER USER \"%s\" IDENTIFIED BY %s REPLACE %s",
          "GRANT SELECT ON orders TO %s");

  @AutoClose private final Remote remote = new Remote();

  private static String plant(String template, Random random) {
    String value = FORMS.get(random.nextInt(FORMS.size())).replace("%s", MARKER);
    return template.replace("%s", random.nextBoolean() ? value : value.toUpperCase(Locale.ROOT));
  }

  /** Most of what is tried fails, and is written down all the same. */
  private static void attempt(Scenario step) {
    try {
      step.run();
    } catch (Exception refused) {
      if (refused.toString().contains("txhound blocked")) {
        System.err.println(refused.getMessage().replaceFirst(".*txhound blocked", "blocked"));
      }
    }
  }

  /** Returns all that the agent and its commands have written. */
  private static String outputsOf(String mode, Scenario program) throws Exception {
    int metrics = Services.freePort();
    Jvm jvm =
        Jvm.withAgent("mode=" + mode, "metrics=" + metrics)
            .flags("-Djdk.net.hosts.file=hosts", "-Dfile.encoding=UTF-8")
            .variable("LC_ALL", "C.UTF-8");
    Files.writeString(jvm.folder.resolve("hosts"), "127.0.0.1 localhost\n");
    Files.writeString(
        jvm.folder.resolve("quiet.xml"), "<configuration><root level='off'/></configuration>");
    StringBuilder outputs = new StringBuilder();
    Run run;
    try (Live live = new Live(jvm.flags("-Dlogback.configurationFile=quiet.xml"), program)) {
      outputs
          .append(live.top())
          .append(Steps.read("http://" + LOOPBACK + ":" + metrics + "/metrics"));
      run = live.finish();
    }
    assertThat(run.findings()).isNotEmpty();
    for (String format : List.of("text", "json", "html", "markdown", "sarif")) {
      outputs.append(Run.txhound("report", "--format", format, run.logs().toString()));
    }
    outputs.append(run.written());
    assertThat(
            outputs
                .toString()
                .lines()
                .filter(line -> line.toLowerCase(Locale.ROOT).contains(MARKER)))
        .isEmpty();
    return outputs.toString();
  }

  @ParameterizedTest
  @EnumSource(Db.Kind.class)
  void inSql(Db.Kind database) throws Exception {
    plantInSql(() -> database.connect());
  }

  @ParameterizedTest
  @Tag("services")
  @ValueSource(strings = {"mariadb", "mysql"})
  void inSqlOnOtherServers(String server) throws Exception {
    String url = Services.jdbcUrl(server);
    plantInSql(() -> DriverManager.getConnection(url));
  }

  private interface Connector extends Serializable {
    Connection connect() throws SQLException;
  }

  private static void plantInSql(Connector database) throws Exception {
    long seed = SEED;
    String outputs =
        outputsOf(
            "report",
            () -> {
              Random random = new Random(seed);
              Connection c = database.connect();
              c.setAutoCommit(false);
              // A finding shows the SQL of its first sighting alone, and a call has at most 20
              // targets.
              for (int i = 0; i < ROUNDS * SQL.size(); i++) {
                String text = plant(SQL.get(i % SQL.size()), random);
                String host = "host" + i + ".test";
                attempt(() -> Db.update(c));
                attempt(() -> sql(c, text));
                attempt(i < 20 ? () -> lookUp(host) : () -> InetAddress.getByName(host));
                c.rollback();
              }
              Db.update(c);
              Live.pause();
            });
    assertThat(outputs).contains("UPDATE orders SET status = ? WHERE id = ?", "PRAGMA key = ?");
  }

  private static void lookUp(String host) throws UnknownHostException {
    assertThat(InetAddress.getByName(host)).isNotNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"report", "block"})
  void inPathsCommandsUrlsRoutesAndPoolNames(String mode) throws Exception {
    long seed = SEED;
    String gateway = remote.http();
    String outputs =
        outputsOf(
            mode,
            () -> {
              Random random = new Random(seed);
              List<Scenario> steps = new ArrayList<>();
              for (int round = 0; round < 3; round++) {
                steps.addAll(files(random));
                steps.addAll(commands(random));
                steps.addAll(urls(gateway, random));
              }
              List<HikariDataSource> pools = new ArrayList<>();
              for (String name :
                  List.of(
                      "jdbc:h2:mem:shop;PASSWORD=%s",
                      "postgresql://ann:%s@db/shop", "ann/%s", "ann@%s", "\u001b[2J%s")) {
                HikariDataSource pool = Db.Kind.H2.pool(true);
                pool.setPoolName(plant(name, random));
                pools.add(pool);
              }
              HttpServer server = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
              server.createContext(
                  "/",
                  exchange -> {
                    attempt(
                        () -> {
                          try (Connection c =
                              pools.get(steps.size() % pools.size()).getConnection()) {
                            inTransaction(
                                c,
                                () -> {
                                  attempt(steps.remove(0));
                                  if (steps.isEmpty()) {
                                    Live.pause();
                                  }
                                });
                          }
                        });
                    exchange.close();
                  });
              server.start();
              while (!steps.isEmpty()) {
                try (Socket client = new Socket(LOOPBACK, server.getAddress().getPort())) {
                  String path = URLEncoder.encode(plant("%s", random), UTF_8);
                  String method = random.nextBoolean() ? "GET" : MARKER.toUpperCase(Locale.ROOT);
                  client
                      .getOutputStream()
                      .write(
                          (method
                                  + " /"
                                  + path
                                  + "/a?b="
                                  + path
                                  + " HTTP/1.1\r\ntraceparent: "
                                  + path
                                  + "\r\n\r\n")
                              .getBytes(UTF_8));
                  client.getInputStream().read();
                }
              }
            });
    assertThat(outputs)
        .contains(FILE, Run.PROCESS, NETWORK, "/*", "hikari-5")
        .doesNotContain("\u001b");
  }

  private static List<Scenario> files(Random random) throws IOException {
    List<Scenario> steps = new ArrayList<>();
    for (String form : List.of("users/%s/a.pdf", "%s.csv", "a.%s", "%s", "a.%s/b")) {
      Path file = Path.of("files", form.hashCode() + "", plant(form, random));
      Files.createDirectories(file.getParent());
      steps.add(() -> Files.writeString(file, ""));
    }
    return steps;
  }

  private static List<Scenario> commands(Random random) throws IOException {
    Path script = Files.writeString(Path.of(plant("job-4711-%s.sh", random)), "#!/bin/sh\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    return Stream.of("PGPASSWORD=%s", "%s", "sh -c %s", "/opt/%s/run", "./" + script)
        .map(form -> plant(form, random))
        .<Scenario>map(command -> () -> new ProcessBuilder(command, MARKER).start().waitFor())
        .collect(toList());
  }

  private static List<Scenario> urls(String gateway, Random random) {
    String escaped = URLEncoder.encode(plant("%s", random), UTF_8);
    List<Scenario> steps = new ArrayList<>();
    steps.add(
        () ->
            Steps.get(
                gateway.replace("//", "//ann:" + escaped + "@") + "/" + escaped + "?a=" + escaped));
    for (String form :
        List.of("ann:%s@pay.test", "pay.test/%s", "pay.test?%s", "pay.test;key=%s", "key %s")) {
      String host = plant(form, random);
      steps.add(() -> lookUp(host));
    }
    return steps;
  }
}
