package dev.txhound.it.live;

import static dev.txhound.it.support.Db.sql;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static dev.txhound.it.support.Steps.inBackground;
import static dev.txhound.it.support.Steps.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.zaxxer.hikari.HikariDataSource;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Live;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Services;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * A service under load with ever-new SQL, routes, hosts and folders, whose disk fills up and whose
 * database restarts. It runs only when it is named, and needs Linux, where it mounts a small disk
 * of its own.
 */
class SoakBenchmark {
  private static final int SECONDS = Integer.getInteger("it.seconds", 600);
  private static final int CLIENTS = 4;
  private static final int PAUSE_MILLIS = 10;
  private static final int SAMPLES = 20;
  private static final String ON_A_SMALL_DISK =
      "mkdir disk && mount -t tmpfs -o size=150m tmpfs disk && \"$@\" && cp -r disk/txhound .";

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Map<String, LongAdder> answers = new ConcurrentHashMap<>();
  private final int port = Services.freePort();
  private final int databasePort = Services.freePort();
  private final AtomicLong requests = new AtomicLong();
  private volatile boolean over;
  private volatile boolean databaseIsAway;

  SoakBenchmark() throws IOException {}

  @Test
  @Timeout(value = 2, unit = TimeUnit.HOURS)
  void soak() throws Exception {
    int metricsPort = Services.freePort();
    Jvm jvm =
        Jvm.withAgent("dir=disk/txhound", "metrics=" + metricsPort)
            .variable("TXHOUND_LONG", "")
            .launchedBy("unshare", "--map-root-user", "--mount", "sh", "-c", ON_A_SMALL_DISK, "sh")
            // With no names in it, so that no lookup leaves the machine.
            .flags(
                "-Djdk.net.hosts.file=hosts",
                "-XX:MarkSweepAlwaysCompactCount=1",
                "-Dsun.net.inetaddr.negative.ttl=0",
                "-Dsun.net.httpserver.nodelay=true",
                "-Dlogback.configurationFile=quiet.xml");
    Files.writeString(jvm.folder.resolve("hosts"), "");
    Files.writeString(
        jvm.folder.resolve("quiet.xml"), "<configuration><root level='off'/></configuration>");
    EmbeddedPostgres database = startDatabase(jvm.folder);
    String url = "jdbc:postgresql://" + LOOPBACK + ":" + databasePort + "/postgres?user=postgres";
    int servicePort = port;
    List<Double> heap = new ArrayList<>();
    try (Live service = new Live(jvm, () -> Service.run(url, servicePort))) {
      double idle = Double.parseDouble(ask("/heap"));
      List<Future<Void>> clients =
          IntStream.range(0, CLIENTS).mapToObj(i -> inBackground(this::load)).collect(toList());
      for (int sample = 1; sample <= SAMPLES; sample++) {
        Thread.sleep(SECONDS * 1000L / SAMPLES);
        if (sample == 6 || sample == 8) {
          ask(sample == 6 ? "/fill" : "/free");
        } else if (sample == 12) {
          databaseIsAway = true;
          database.close();
          Thread.sleep(3000);
          database = startDatabase(jvm.folder);
        } else if (sample == 13) {
          databaseIsAway = false;
        }
        read("http://" + LOOPBACK + ":" + metricsPort + "/metrics");
        heap.add(Double.parseDouble(ask("/heap")));
      }
      over = true;
      for (Future<Void> done : clients) {
        done.get();
      }
      Run run = service.finish();

      long counted =
          run.rows("transactions").stream().mapToLong(site -> site.get("count").asLong()).sum();
      long begun =
          answers.entrySet().stream()
              .filter(answer -> answer.getKey().startsWith("begun"))
              .mapToLong(answer -> answer.getValue().sum())
              .sum();
      System.out.printf(
          "Answers: %s%nTransactions: %d by the client, %d in the report%nThe whole JVM's heap after a collection, MB: %.1f idle, then %s%nLogs: %d KB, %d findings%n",
          answers,
          begun,
          counted,
          idle,
          heap,
          run.logFiles().stream().mapToLong(file -> file.toFile().length()).sum() / 1000,
          run.rows("findings").size());
      assertThat(answers.keySet())
          .isSubsetOf("begun, committed", "begun, database away", "database away")
          .contains("database away");
      assertThat(counted).isEqualTo(begun);
      assertThat(run.err).containsOnlyOnce("No space left on device");
      assertThat(Collections.max(heap)).isLessThan(32);
      assertThat(heap.get(SAMPLES - 1) - heap.get(1)).as("growth in MB").isLessThan(1);
    } finally {
      over = true;
      database.close();
    }
  }

  private EmbeddedPostgres startDatabase(Path folder) throws IOException {
    return EmbeddedPostgres.builder()
        .setOverrideWorkingDirectory(new File("target/postgres"))
        .setDataDirectory(folder.resolve("data"))
        .setCleanDataDirectory(false)
        .setLocaleConfig("locale", "C")
        .setPort(databasePort)
        .start();
  }

  private void load() throws Exception {
    while (!over) {
      // Letters only, as a route's first word must be.
      String word =
          Long.toString(requests.incrementAndGet())
              .chars()
              .mapToObj(digit -> Character.toString('a' + digit - '0'))
              .collect(joining());
      String answer = ask("/x" + word);
      Thread.sleep(PAUSE_MILLIS);
      answers
          .computeIfAbsent(
              databaseIsAway ? answer.replace("SQL failed", "database away") : answer,
              first -> new LongAdder())
          .increment();
    }
  }

  private String ask(String path) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://" + LOOPBACK + ":" + port + path))
            .POST(HttpRequest.BodyPublishers.noBody())
            .build();
    return client.send(request, HttpResponse.BodyHandlers.ofString()).body();
  }

  private static final class Service {
    private static final Path FILLER = Path.of("disk/filler");

    static void run(String url, int port) throws Exception {
      HikariDataSource pool = new HikariDataSource();
      pool.setJdbcUrl(url);
      pool.setConnectionTimeout(1000);
      pool.getConnection().close();
      HttpServer server = HttpServer.create(new InetSocketAddress(LOOPBACK, port), 0);
      server.setExecutor(Executors.newCachedThreadPool());
      server.createContext(
          "/",
          exchange ->
              answer(
                  exchange, () -> checkOut(pool, exchange.getRequestURI().getPath().substring(1))));
      server.createContext("/heap", exchange -> answer(exchange, Service::heapMegabytes));
      server.createContext("/fill", exchange -> answer(exchange, Service::fillTheDisk));
      server.createContext(
          "/free", exchange -> answer(exchange, () -> "" + Files.deleteIfExists(FILLER)));
      server.start();
      Live.pause();
    }

    private static void answer(HttpExchange exchange, Callable<String> work) throws IOException {
      exchange.getRequestBody().readAllBytes();
      String text;
      try {
        text = work.call();
      } catch (Exception | Error failure) {
        text = failure.toString();
      }
      exchange.sendResponseHeaders(200, text.getBytes(UTF_8).length);
      exchange.getResponseBody().write(text.getBytes(UTF_8));
      exchange.close();
    }

    private static String checkOut(DataSource pool, String word) throws SQLException {
      String begun = "";
      try (Connection c = pool.getConnection()) {
        c.setAutoCommit(false);
        begun = "begun, ";
        // The new name is a table's, since pgjdbc keeps 10 MB of the names of columns.
        sql(c, "SELECT '" + word + "' FROM (VALUES (1)) AS " + word);
        assertThatThrownBy(() -> InetAddress.getByName(word + ".invalid"))
            .isInstanceOf(UnknownHostException.class);
        assertThatThrownBy(() -> new FileOutputStream(word + "/invoice.pdf").close())
            .isInstanceOf(FileNotFoundException.class);
        c.commit();
        return begun + "committed";
      } catch (SQLException e) {
        return begun + "SQL failed";
      }
    }

    private static String heapMegabytes() {
      System.gc();
      long bytes =
          ManagementFactory.getMemoryPoolMXBeans().stream()
              .filter(pool -> pool.getType() == MemoryType.HEAP)
              .mapToLong(pool -> pool.getCollectionUsage().getUsed())
              .sum();
      return String.valueOf(Math.round(bytes / 1e5) / 10.0);
    }

    private static String fillTheDisk() throws IOException {
      try (OutputStream out = Files.newOutputStream(FILLER)) {
        while (true) {
          out.write(new byte[4096]);
        }
      }
    }
  }
}
