package com.example.demo;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** An embedded PostgreSQL that also stops cleanly if its start was interrupted. */
final class EmbeddedServer implements Closeable {
  private final Path data;
  private final EmbeddedPostgres postgres;

  EmbeddedServer(Path workDir, int maxConnections) throws IOException {
    data = Files.createTempDirectory("txhound-postgres-");
    postgres =
        EmbeddedPostgres.builder()
            .setOverrideWorkingDirectory(workDir.resolve("postgres").toFile())
            .setDataDirectory(data)
            .setLocaleConfig("locale", "C")
            .setServerConfig("max_connections", Integer.toString(maxConnections))
            .setPGStartupWait(Duration.ofMinutes(1))
            // The library's hook would race ours, and loses a server that is still starting.
            .setRegisterShutdownHook(!Shutdown.isWatched())
            .start();
  }

  String url() {
    return postgres.getJdbcUrl("postgres", "postgres");
  }

  @Override
  public void close() throws IOException {
    boolean interrupted = Thread.interrupted();
    try {
      // Until pg_ctl has started the server, a stop would miss it.
      ProcessHandle.current()
          .children()
          .filter(child -> child.info().commandLine().orElse("").contains(data.toString()))
          .forEach(pgCtl -> pgCtl.onExit().join());
      postgres.close();
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
