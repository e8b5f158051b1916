package dev.txhound.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/** Small things that scenarios do. */
public final class Steps {
  public static final String LOOPBACK = "127.0.0.1";

  private Steps() {}

  public static void get(String url) throws IOException {
    try (InputStream in = URI.create(url).toURL().openStream()) {
      assertThat(in.readAllBytes()).isNotEmpty();
    }
  }

  public static String read(String url) throws IOException {
    try (InputStream in = URI.create(url).toURL().openStream()) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  public static void echo(Socket socket, String word) throws IOException {
    socket.getOutputStream().write(word.getBytes(UTF_8));
    assertThat(new String(socket.getInputStream().readNBytes(word.length()), UTF_8))
        .isEqualTo(word);
  }

  public static Future<Void> inBackground(Scenario work) {
    FutureTask<Void> task =
        new FutureTask<>(
            () -> {
              work.run();
              return null;
            });
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
    return task;
  }

  public static void await(Callable<Boolean> condition) throws Exception {
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(90);
    while (!condition.call()) {
      assertThat(end - System.nanoTime()).as("time left to wait").isPositive();
      Thread.sleep(10);
    }
  }

  public static void assertBlocked(String rule, Scenario work) {
    assertThatThrownBy(work::run).isInstanceOf(RuntimeException.class).hasMessageContaining(rule);
  }

  /** In block mode, asks the agent whether this thread has a transaction open. */
  public static boolean agentSaysOpen() throws IOException {
    try {
      new FileOutputStream("question.txt").close();
      return false;
    } catch (RuntimeException blocked) {
      assertThat(blocked).hasMessageContaining("file-in-transaction");
      return true;
    }
  }

  /** Whether the log of this JVM's own agent has this text yet. */
  public static boolean isLogged(String text) throws IOException {
    File[] logs = new File("txhound").listFiles();
    return logs != null && logs.length > 0 && Files.readString(logs[0].toPath()).contains(text);
  }
}
