package dev.txhound.it.live;

import static dev.txhound.it.support.Db.postgres;
import static dev.txhound.it.support.Db.sql;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static dev.txhound.it.support.Steps.get;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Live;
import dev.txhound.it.support.ShortClassPath;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;

/** The command that shows a running JVM. */
@ShortClassPath
class TopIT {
  @Test
  void topShowsAnOpenTransactionWithItsRouteAndBackendAndGoesOnUntilTheEnd() throws Exception {
    Jvm jvm = Jvm.withAgent();
    try (Live live =
        new Live(
            jvm,
            () -> {
              HttpServer server = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
              server.createContext(
                  "/orders",
                  exchange -> {
                    try (Connection c = postgres()) {
                      Files.writeString(
                          Path.of("backend"), "" + c.unwrap(PGConnection.class).getBackendPID());
                      c.setAutoCommit(false);
                      sql(c, "SELECT 'SECRET'");
                      Live.pause();
                    } catch (SQLException e) {
                      throw new IOException(e);
                    }
                    System.exit(0);
                  });
              server.start();
              get("http://" + LOOPBACK + ":" + server.getAddress().getPort() + "/orders/SECRET");
            })) {
      Process top =
          new ProcessBuilder(Jvm.tool("java"), "-jar", Jvm.JAR, "top", "" + live.pid()).start();
      BufferedReader views = new BufferedReader(new InputStreamReader(top.getInputStream(), UTF_8));
      AtomicInteger headings = new AtomicInteger();
      String first =
          views
              .lines()
              .takeWhile(line -> !line.startsWith("txhound ") || headings.incrementAndGet() < 2)
              .collect(joining("\n"));
      live.finish();

      assertThat(first)
          .contains("1 transaction, for ", "in the application's code", "GET /orders", "SELECT ?")
          .containsPattern("backend pid +" + Files.readString(jvm.folder.resolve("backend")))
          .doesNotContain("SECRET");
      assertThat(views.lines().collect(toList())).last().asString().endsWith("has ended.");
      assertThat(top.waitFor()).isZero();
    }
  }
}
