package dev.txhound.it;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Db.postgres;
import static dev.txhound.it.support.Db.sql;
import static dev.txhound.it.support.Run.FILE;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Run.SECOND;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.zaxxer.hikari.HikariDataSource;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Currency;
import java.util.Map;
import java.util.UUID;
import java.util.logging.FileHandler;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.SocketHandler;
import javax.net.ssl.SSLContext;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;

/** I/O that nobody could or should move. Block mode would also break each of these. */
class NeverReportedIT {
  @AutoClose private final Remote remote = new Remote();

  private static void assertClean(Scenario scenario) throws Exception {
    Jvm.withAgent("mode=block", "ignore=" + SECOND)
        .flags(Remote.trustFlags())
        .run(scenario)
        .assertClean();
  }

  @Test
  @Tag("jdk")
  void aDriversAndAPoolsOwnTraffic() throws Exception {
    assertClean(
        () -> {
          try (Connection c = postgres()) {
            inTransaction(
                c,
                () -> {
                  PreparedStatement cursor = c.prepareStatement("SELECT generate_series(1, 100)");
                  cursor.setFetchSize(7);
                  for (ResultSet rows = cursor.executeQuery(); rows.next(); ) {
                    rows.getMetaData().isNullable(1);
                  }
                  PGConnection vendor = c.unwrap(PGConnection.class);
                  vendor.getCopyAPI().copyOut("COPY orders TO STDOUT", new StringWriter());
                  vendor.getLargeObjectAPI().delete(vendor.getLargeObjectAPI().createLO());
                  vendor.getNotifications(1);
                  vendor.cancelQuery();
                  try (HikariDataSource pool = Db.Kind.POSTGRESQL.pool(true)) {
                    pool.getConnection().close();
                  }
                });
          } catch (SQLException e) {
            // The cancel may reach the commit.
            assertThat(e.getSQLState()).isEqualTo("57014");
          }
        });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:h2:./shop;WRITE_DELAY=0;MAX_MEMORY_ROWS=10",
        "jdbc:hsqldb:file:shop;hsqldb.default_table_type=cached"
      })
  void anEmbeddedDatabasesFiles(String url) throws Exception {
    assertClean(
        () -> {
          try (Connection c = DriverManager.getConnection(url)) {
            sql(c, "CREATE TABLE orders (id int, status varchar(100), scan blob)");
            inTransaction(
                c,
                () -> {
                  PreparedStatement insert =
                      c.prepareStatement("INSERT INTO orders VALUES (1, 'new', ?)");
                  insert.setBinaryStream(1, new ByteArrayInputStream(new byte[5_000_000]));
                  insert.execute();
                  ResultSet row = c.createStatement().executeQuery("SELECT scan FROM orders");
                  row.next();
                  assertThat(row.getBinaryStream(1).readAllBytes()).hasSize(5_000_000);
                });
          }
        });
  }

  @Test
  @Tag("jdk")
  void classesResourcesAndTheJdksOwnData() throws Exception {
    assertClean(
        () -> {
          InputStream openedEarlier = Db.class.getResourceAsStream("/junit-platform.properties");
          inTransaction(
              () -> {
                new ObjectMapper().writeValueAsString(Map.of("a", 1));
                openedEarlier.readAllBytes();
                Files.readString(
                    Path.of(Db.class.getResource("/junit-platform.properties").toURI()));
                Db.class.getResourceAsStream("/org/h2/util/data.zip").readAllBytes();
                assertThat(ZonedDateTime.now(ZoneId.of("Asia/Kathmandu"))).isNotNull();
                assertThat(Currency.getInstance("CHF")).isNotNull();
                assertThat(UUID.randomUUID()).isNotNull();
                assertThat(new SecureRandom().generateSeed(8)).hasSize(8);
                assertThat(SSLContext.getDefault()).isNotNull();
                Files.probeContentType(Path.of("a.unheard"));
                assertThat(URLConnection.guessContentTypeFromName("a.pdf")).isNotNull();
                javax.crypto.Cipher.getInstance("AES/GCM/NoPadding");
                javax.xml.parsers.DocumentBuilderFactory.newInstance().newDocumentBuilder();
                Files.writeString(Path.of("/dev/null"), "nothing");
                assertThatThrownBy(() -> new FileInputStream("absent.conf"))
                    .isInstanceOf(IOException.class);
              });
        });
  }

  @Test
  @Tag("jdk")
  void standardStreamsWhereverTheyPoint() throws Exception {
    int port = remote.tcp();
    assertClean(
        () -> {
          System.setOut(
              new PrintStream(
                  new BufferedOutputStream(new FileOutputStream("out.txt")), true, UTF_8));
          System.setErr(new PrintStream(new Socket(LOOPBACK, port).getOutputStream(), true, UTF_8));
          inTransaction(
              () -> {
                System.out.println("paid");
                System.out.printf("%d%n", 12);
                System.err.print('x');
                System.err.write(new byte[1], 0, 1);
              });
        });
  }

  @Test
  @Tag("jdk")
  void anotherPrintStreamIsReported() throws Exception {
    Jvm.withAgent()
        .run(
            () -> {
              PrintStream receipt =
                  new PrintStream(new FileOutputStream("receipt.txt"), true, UTF_8);
              inTransaction(() -> receipt.println("paid"));
            })
        .onlyFinding(FILE);
  }

  @Test
  @Tag("jdk")
  void loggingToFilesButNotToTheNetwork() throws Exception {
    int port = remote.tcp();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  Logger logger = Logger.getLogger("shop");
                  logger.addHandler(new FileHandler("shop%g.log", 10, 2));
                  logger.addHandler(new AuditHandler());
                  SocketHandler shipper = new SocketHandler(LOOPBACK, port);
                  shipper.setFormatter(new SimpleFormatter());
                  logger.addHandler(shipper);
                  inTransaction(() -> logger.warning("paid"));
                });
    assertThat(run.onlyFinding(NETWORK).get("target").asText()).endsWith(":" + port);
    assertThat(run.folder.resolve("audit.log")).hasContent("paid");
  }

  private static void audit(String message) {
    try {
      Files.writeString(Path.of("audit.log"), message);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class AuditHandler extends Handler {
    @Override
    public void publish(LogRecord record) {
      audit(record.getMessage());
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }

  @Test
  void aMigrationToolsFilesAndSlowTransactions() throws Exception {
    assumeTrue(Jvm.version() >= 17);
    Jvm jvm = Jvm.withAgent("mode=block", "long=200ms");
    Files.writeString(
        jvm.folder.resolve("V1__slow.sql"),
        "CREATE TABLE lines (id int); CREATE ALIAS pause FOR 'java.lang.Thread.sleep(long)'; CALL pause(600);");
    jvm.run(Frameworks::migrate).assertClean();
  }

  /** Apart, so that Java 11 can load the rest. */
  private static final class Frameworks {
    static void migrate() {
      assertThat(
              Flyway.configure()
                  .dataSource("jdbc:h2:mem:fresh", "", "")
                  .locations("filesystem:.")
                  .load()
                  .migrate()
                  .migrationsExecuted)
          .isEqualTo(1);
    }
  }
}
