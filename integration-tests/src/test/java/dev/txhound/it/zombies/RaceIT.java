package dev.txhound.it.zombies;

import static dev.txhound.it.zombies.Queries.cancellations;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Services;
import dev.txhound.it.support.ShortClassPath;
import dev.txhound.it.support.Steps;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Clients hang up at random moments around the end of their queries, beside others that stay. */
@ShortClassPath(ShortClassPath.MARIADB_AND_MYSQL)
class RaceIT {
  private static final int REQUESTS = Integer.getInteger("it.requests", 160);
  private static final long SEED = Long.getLong("it.seed", 5);
  private static final int CLIENTS = 12;

  @Test
  void onPostgreSql() throws Exception {
    race(Jvm.databaseUrl());
  }

  @Test
  void onH2() throws Exception {
    race(Queries.H2);
  }

  @ParameterizedTest
  @Tag("services")
  @ValueSource(strings = {"pgbouncer", "mariadb", "mysql"})
  void onOtherServers(String server) throws Exception {
    race(Services.jdbcUrl(server));
  }

  private static void race(String database) throws Exception {
    int requests = REQUESTS;
    long seed = SEED;
    // The optimising compiler reorders most, and these thresholds bring it to a run this short.
    Run run =
        WebServer.JDK
            .jvm("zombies=cancel")
            .flags(
                "-XX:TieredStopAtLevel=4",
                "-XX:-TieredCompilation",
                "-XX:CompileCommand=quiet",
                "-XX:CompileCommand=option,dev.txhound.*::*,double,CompileThresholdScaling,0.002")
            .run(() -> new Race(database, requests).run(seed));
    int stopped = Integer.parseInt(run.out.strip());
    System.out.printf("%d requests, %d of them stopped%n", requests, stopped);
    assertThat(stopped).isPositive();
    assertThat(cancellations(run)).containsExactly(Map.entry("client-gone", stopped));
    assertThat(run.verdicts()).containsOnly(Run.ZOMBIE_QUERY + " in run");
  }

  private static final class Race {
    private final Queries queries;
    private final int requests;
    private final Map<String, CountDownLatch> started = new ConcurrentHashMap<>();
    private final AtomicInteger stopped = new AtomicInteger();
    private final CountDownLatch handled;

    Race(String database, int requests) throws Exception {
      if (database.startsWith("jdbc:h2:")) {
        Db.sql(
            DriverManager.getConnection(database),
            "CREATE ALIAS tick FOR '" + Queries.class.getName() + ".tick'");
      }
      this.queries = new Queries(database);
      this.requests = requests;
      this.handled = new CountDownLatch(requests + 1);
    }

    void run(long seed) throws Exception {
      WebServer.JDK.start(this::handle);
      queries.sleep(1);
      awaitIdlePool();
      long sockets = sockets();

      Random random = new Random(seed);
      ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
      List<Future<?>> visits = new ArrayList<>();
      for (int id = 0; id < requests; id++) {
        int millis = 60 + random.nextInt(140);
        int patience = random.nextBoolean() ? -1 : Math.max(0, millis + 10 - random.nextInt(140));
        String path = "/listings/" + id + "/" + millis;
        visits.add(clients.submit(() -> visit(path, patience)));
      }
      // On a busy machine every other cancel may come too late.
      visits.add(clients.submit(() -> visit("/listings/" + requests + "/20000", 100)));
      for (Future<?> visit : visits) {
        visit.get();
      }
      handled.await();

      awaitIdlePool();
      Steps.await(() -> sockets() <= sockets);
      Steps.await(
          () ->
              Thread.getAllStackTraces().keySet().stream()
                  .noneMatch(thread -> thread.getName().equals("txhound-stop")));
      System.out.println(stopped);
    }

    private Void visit(String path, int patience) throws Exception {
      CountDownLatch querying = new CountDownLatch(1);
      started.put(path, querying);
      try (Client client = Client.plain().get(path)) {
        if (patience < 0) {
          assertThat(client.status()).as("the status for a client that stayed").isEqualTo(200);
        } else {
          querying.await();
          Thread.sleep(patience);
        }
      }
      return null;
    }

    private void handle(String path, Handler.Reply reply) throws SQLException {
      try (Connection connection = queries.pool.getConnection();
          PreparedStatement sleep = queries.prepare(connection)) {
        started.remove(path).countDown();
        Queries.run(sleep, Integer.parseInt(path.substring(path.lastIndexOf('/') + 1)));
      } catch (SQLException e) {
        stopped.incrementAndGet();
        throw e;
      } finally {
        handled.countDown();
      }
    }

    private void awaitIdlePool() throws Exception {
      Steps.await(
          () ->
              queries.pool.getHikariPoolMXBean().getIdleConnections()
                  == queries.pool.getMaximumPoolSize());
    }

    /** Zero on a system with no /proc. Other descriptors come and go as classes are loaded. */
    private static long sockets() {
      File[] descriptors = new File("/proc/self/fd").listFiles();
      return descriptors == null ? 0 : Stream.of(descriptors).filter(Race::isSocket).count();
    }

    private static boolean isSocket(File descriptor) {
      try {
        return Files.readSymbolicLink(descriptor.toPath()).toString().startsWith("socket:");
      } catch (IOException closed) {
        return false;
      }
    }
  }
}
