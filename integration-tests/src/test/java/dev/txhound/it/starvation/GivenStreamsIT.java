package dev.txhound.it.starvation;

import static dev.txhound.it.support.Db.sql;
import static dev.txhound.it.support.Db.update;
import static dev.txhound.it.support.Run.FILE;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Pool;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Services;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;

/** The application's own stream is its I/O, also while a driver reads it. */
class GivenStreamsIT {
  /** More than pgjdbc and H2 keep in memory. */
  private static final int SIZE = 300_000;

  private static final String FILE_NAME = "upload.csv";
  private static final List<String> EVERYWHERE =
      List.of(
          FILE + " in plain",
          FILE + " in withLength",
          FILE + " in buffered",
          FILE + " in reader",
          FILE + " in blob",
          FILE + " in object",
          FILE + " in typedObject",
          NETWORK + " in download");

  /** Each source is opened before its transaction, so that only the driver's reads are in it. */
  private static final class Uploads {
    final Connection c;

    Uploads(String url, String columns) throws Exception {
      Files.writeString(Path.of(FILE_NAME), "1".repeat(SIZE));
      c = DriverManager.getConnection(url);
      sql(c, "CREATE TABLE uploads (" + columns + ")");
      c.setAutoCommit(false);
    }

    PreparedStatement insert(String column) throws SQLException {
      update(c);
      return c.prepareStatement("INSERT INTO uploads (" + column + ") VALUES (?)");
    }

    void plain(InputStream in) throws SQLException {
      PreparedStatement insert = insert("bytes");
      insert.setBinaryStream(1, in);
      insert.execute();
      c.commit();
    }

    void withLength(InputStream in) throws SQLException {
      PreparedStatement insert = insert("bytes");
      insert.setBinaryStream(1, in, SIZE);
      insert.execute();
      c.commit();
    }

    void buffered(InputStream in) throws SQLException {
      PreparedStatement insert = insert("bytes");
      insert.setBinaryStream(1, new BufferedInputStream(in), SIZE);
      insert.addBatch();
      insert.executeBatch();
      c.commit();
    }

    void reader(Reader in) throws SQLException {
      PreparedStatement insert = insert("words");
      insert.setCharacterStream(1, in);
      insert.execute();
      c.commit();
    }

    void blob(InputStream in) throws SQLException {
      PreparedStatement insert = insert("large");
      insert.setBlob(1, blobOver(in));
      insert.execute();
      c.commit();
    }

    void object(InputStream in) throws SQLException {
      PreparedStatement insert = insert("large");
      insert.setObject(1, blobOver(in));
      insert.execute();
      c.commit();
    }

    void typedObject(InputStream in) throws SQLException {
      PreparedStatement insert = insert("large");
      insert.setObject(1, in, Types.BLOB);
      insert.execute();
      c.commit();
    }

    void download(InputStream in) throws SQLException {
      PreparedStatement insert = insert("bytes");
      insert.setBinaryStream(1, in, SIZE);
      insert.execute();
      c.commit();
    }

    void copy(InputStream in) throws Exception {
      update(c);
      c.unwrap(PGConnection.class).getCopyAPI().copyIn("COPY uploads (words) FROM STDIN", in);
      c.commit();
    }

    /** Wrapped, so that the class does not give it away. */
    void inMemory() throws SQLException {
      PreparedStatement insert = insert("bytes");
      insert.setBinaryStream(1, new BufferedInputStream(memory()));
      insert.execute();
      insert.setBinaryStream(1, memory(), SIZE);
      insert.execute();
      insert = insert("words");
      insert.setCharacterStream(1, new BufferedReader(new StringReader("1".repeat(SIZE))));
      insert.execute();
      insert = insert("large");
      insert.setBlob(1, blobOver(memory()));
      insert.execute();
      insert.setObject(1, blobOver(memory()));
      insert.execute();
      insert.setObject(1, new BufferedInputStream(memory()), Types.BLOB);
      insert.execute();
      c.commit();
    }

    static InputStream memory() {
      return new ByteArrayInputStream(new byte[SIZE]);
    }

    /** As Hibernate makes one. */
    static Blob blobOver(InputStream in) {
      return Pool.proxy(
          Blob.class,
          (self, method, arguments) ->
              method.getName().equals("length")
                  ? (Object) (long) SIZE
                  : method.getName().equals("getBinaryStream") ? in : null);
    }

    void all(String download) throws Exception {
      // First, since pgjdbc runs a query of its own for a connection's first large object.
      blob(new FileInputStream(FILE_NAME));
      object(new FileInputStream(FILE_NAME));
      typedObject(new FileInputStream(FILE_NAME));
      plain(new FileInputStream(FILE_NAME));
      withLength(Files.newInputStream(Path.of(FILE_NAME)));
      buffered(new FileInputStream(FILE_NAME));
      reader(Files.newBufferedReader(Path.of(FILE_NAME)));
      download(URI.create(download).toURL().openStream());
      inMemory();
      if (c instanceof PGConnection) {
        copy(new FileInputStream(FILE_NAME));
      }
    }
  }

  /** In block mode, where a refused read would fail the program. */
  private static Run upload(String url, String columns) throws Exception {
    HttpServer files = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
    files.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(200, SIZE);
          exchange.getResponseBody().write(new byte[SIZE]);
          exchange.close();
        });
    files.start();
    String download = "http://" + LOOPBACK + ":" + files.getAddress().getPort();
    try {
      Run run =
          Jvm.withAgent("mode=block")
              .run(
                  () -> {
                    String database = url.isEmpty() ? Db.Kind.POSTGRESQL.url() : url;
                    new Uploads(database, columns).all(download);
                  });
      assertThat(run.findings())
          .as(run.err)
          .allMatch(
              one ->
                  one.get("target")
                      .asText()
                      .matches(".*\\.csv|.*:" + files.getAddress().getPort()));
      return run;
    } finally {
      files.stop(0);
    }
  }

  @Test
  void onPostgreSql() throws Exception {
    List<String> expected = new ArrayList<>(EVERYWHERE);
    expected.add(FILE + " in copy");
    assertThat(upload("", "bytes bytea, words text, large oid").verdicts())
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void onH2InAFile() throws Exception {
    String url = "jdbc:h2:./shop;INIT=CREATE TABLE orders (id int, status text)";
    assertThat(upload(url, "bytes blob, words clob, large blob").verdicts())
        .containsExactlyInAnyOrderElementsOf(EVERYWHERE);
  }

  @Test
  @Tag("services")
  void onMariaDb() throws Exception {
    assertThat(
            upload(Services.jdbcUrl("mariadb"), "bytes longblob, words longtext, large longblob")
                .verdicts())
        .containsExactlyInAnyOrderElementsOf(EVERYWHERE);
  }
}
