package dev.txhound.it;

import static dev.txhound.it.support.Db.update;
import static dev.txhound.it.support.Run.FILE;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.waits.Ways.unchecked;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import dev.txhound.it.support.ShortClassPath;
import dev.txhound.it.support.Steps;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.logging.FileHandler;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Past a hundred a second, stacks are remembered and sampled. What happens once is still found. */
@ShortClassPath
class HotPathsIT {
  private static final int HOT = 30_000;

  private final Remote remote = new Remote();

  @AfterEach
  void stop() throws Exception {
    remote.close();
  }

  private static void lookUp(Socket cache) throws IOException {
    Steps.echo(cache, "?");
  }

  private static void evict(Socket cache) throws IOException {
    Steps.echo(cache, "!");
  }

  private static void sell(Connection c, Scenario step) throws Exception {
    c.setAutoCommit(false);
    update(c);
    step.run();
    c.commit();
  }

  private static Map<String, Integer> countsOf(Run run) throws Exception {
    Map<String, Integer> counts = new HashMap<>();
    for (JsonNode finding : run.findings()) {
      counts.put(Run.method(finding.get("site")), finding.get("count").asInt());
    }
    return counts;
  }

  @Test
  void aNewTargetBesideAHotOne() throws Exception {
    int port = remote.tcp();
    Run run =
        Jvm.withAgent("long=1h", "wait=1h")
            .run(
                () -> {
                  Connection c = Db.Kind.H2.connect();
                  Socket cache = new Socket(Steps.LOOPBACK, port);
                  for (int i = 0; i < HOT; i++) {
                    sell(c, () -> lookUp(cache));
                  }
                  sell(c, HotPathsIT::writeInvoice);
                });
    assertThat(countsOf(run)).isEqualTo(Map.of("echo", HOT, "writeInvoice", 1));
    assertThat(run.rows("transactions").get(0).get("count").asInt()).isEqualTo(HOT + 1);
  }

  private static void writeInvoice() throws IOException {
    Files.write(Path.of("invoice.txt"), new byte[1]);
  }

  @Test
  @Tag("jdk")
  void underBlockANewCallerOfAHotAllowedSocketIsStopped() throws Exception {
    int port = remote.tcp();
    Run run =
        Jvm.withAgent("mode=block", "allow=*#lookUp", "long=1h", "wait=1h")
            .run(
                () -> {
                  Connection c = Db.Kind.H2.connect();
                  Socket cache = new Socket(Steps.LOOPBACK, port);
                  for (int i = 0; i < HOT; i++) {
                    sell(c, () -> lookUp(cache));
                  }
                  Steps.assertBlocked(NETWORK, () -> sell(c, () -> evict(cache)));
                });
    assertThat(run.onlyFinding(NETWORK).get("blocked").asInt()).isEqualTo(1);
  }

  @Test
  void aFileBesideAHotLogger() throws Exception {
    Run run =
        Jvm.withAgent("long=1h", "wait=1h")
            .run(
                () -> {
                  Connection c = Db.Kind.H2.connect();
                  Logger log = Logger.getAnonymousLogger();
                  log.setUseParentHandlers(false);
                  log.addHandler(new FileHandler("sales.txt"));
                  for (int i = 0; i < HOT; i++) {
                    sell(c, () -> log.info("sold"));
                  }
                  sell(c, HotPathsIT::writeInvoice);
                });
    assertThat(run.verdicts()).containsExactly(FILE + " in writeInvoice");
  }

  @Test
  @Tag("jdk")
  void oneCallAmongManyStagesThatOnlyCompute() throws Exception {
    Run run =
        Jvm.withAgent("long=1h", "wait=1h")
            .run(
                () -> {
                  Connection c = Db.Kind.H2.connect();
                  ExecutorService workers = Executors.newFixedThreadPool(2);
                  for (int i = 0; i < HOT; i++) {
                    Runnable task = i == HOT - 1 ? unchecked(HotPathsIT::writeInvoice) : () -> {};
                    sell(
                        c,
                        () ->
                            CompletableFuture.runAsync(() -> {}, workers)
                                .thenRunAsync(task, workers)
                                .join());
                  }
                });
    assertThat(countsOf(run)).isEqualTo(Map.of("writeInvoice", 1));
  }

  @Test
  @Tag("jdk")
  void aFileThatWasLongAbsentIsFoundOnceItIsThere() throws Exception {
    Run run =
        Jvm.withAgent("long=1h", "wait=1h")
            .run(
                () -> {
                  Connection c = Db.Kind.H2.connect();
                  for (int i = 0; i < HOT; i++) {
                    if (i == HOT - 1) {
                      writeInvoice();
                    }
                    sell(c, HotPathsIT::readInvoiceIfAny);
                  }
                });
    assertThat(countsOf(run)).isEqualTo(Map.of("readInvoiceIfAny", 1));
  }

  private static void readInvoiceIfAny() throws IOException {
    try {
      Files.readAllBytes(Path.of("invoice.txt"));
    } catch (NoSuchFileException notYet) {
      // As a cache's look-up would.
    }
  }
}
