package dev.txhound.watch.live;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.txhound.log.Problems;
import dev.txhound.support.config.ListenAddress;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Answers {@code GET /metrics}. Not through the JDK's HTTP server, which a runtime may lack, and
 * which would read its settings and start {@code java.util.logging} before the host has set them
 * up.
 */
public final class MetricsServer {
  private static final long RETRY_SECONDS = 10;
  private static final long START_PATIENCE_MILLIS = 1000;
  private static final int READ_TIMEOUT_MILLIS = 10_000;
  private static final int MAX_REQUEST_BYTES = 16 * 1024;
  private static final long ROOM_BYTES = 2 << 20;
  private static final int MAX_CLIENTS = 8;
  private static final long IDLE_SECONDS = 5;
  private static final Pattern SCRAPE = Pattern.compile("(GET|HEAD) /(metrics/?)?(\\?\\S*)? HTTP/");

  public final ListenAddress address;
  private final Metrics metrics;
  private final Problems problems;
  private final ThreadFactory threads;
  private final ThreadPoolExecutor answering;
  private final Queue<Socket> clients = new ConcurrentLinkedQueue<>();
  private final CountDownLatch tried = new CountDownLatch(1);
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile @Nullable ServerSocket listener;

  public MetricsServer(
      ListenAddress address, Metrics metrics, Problems problems, ThreadFactory threads) {
    this.address = address;
    this.metrics = metrics;
    this.problems = problems;
    this.threads = threads;
    // The oldest that waits is one whose socket was closed to make room.
    answering =
        new ThreadPoolExecutor(
            MAX_CLIENTS,
            MAX_CLIENTS,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MAX_CLIENTS),
            threads,
            new ThreadPoolExecutor.DiscardOldestPolicy());
    answering.allowCoreThreadTimeOut(true);
  }

  /**
   * Starts serving once the host is under way, or after a second: the first socket fixes settings,
   * such as {@code java.net.preferIPv4Stack}, that programs make in {@code main}.
   */
  public void start(BooleanSupplier hostIsUnderWay) {
    threads.newThread(() -> serve(hostIsUnderWay)).start();
  }

  private void serve(BooleanSupplier hostIsUnderWay) {
    for (int waited = 0;
        waited < START_PATIENCE_MILLIS && !hostIsUnderWay.getAsBoolean();
        waited += 10) {
      Latches.await(closed, 10);
    }
    while (closed.getCount() > 0) {
      long pauseMillis = TimeUnit.SECONDS.toMillis(RETRY_SECONDS);
      try {
        awaitRoom();
        listen();
      } catch (RuntimeException | Error fault) {
        problems.fault(fault);
        pauseMillis = START_PATIENCE_MILLIS;
      }
      tried.countDown();
      Latches.await(closed, pauseMillis);
    }
  }

  /**
   * The first socket initializes classes of the JDK's, and one that finds the heap full stays
   * broken for the host too.
   */
  private void awaitRoom() {
    Runtime jvm = Runtime.getRuntime();
    while (closed.getCount() > 0
        && jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory() < ROOM_BYTES) {
      Latches.await(closed, 100);
    }
  }

  /** Returns once the port is open, or has been refused. */
  public boolean isListening() {
    Latches.await(tried, 2 * START_PATIENCE_MILLIS);
    ServerSocket server = listener;
    return server != null && server.isBound() && !server.isClosed();
  }

  private void listen() {
    try (ServerSocket server = new ServerSocket()) {
      listener = server;
      server.bind(new InetSocketAddress(address.host, address.port));
      tried.countDown();
      while (closed.getCount() > 0) {
        admit(server.accept());
      }
    } catch (IOException e) {
      if (closed.getCount() > 0) {
        problems.cannotServe(address.toString(), e);
      }
    }
  }

  /** A client that never speaks or never reads loses its place to a newer one. */
  private void admit(Socket client) {
    clients.add(client);
    if (clients.size() > MAX_CLIENTS) {
      IOUtils.closeQuietly(clients.poll());
    }
    answering.execute(
        () -> {
          try (client) {
            answer(client);
          } catch (IOException clientLeft) {
            // It will ask again.
          } catch (RuntimeException | LinkageError fault) {
            problems.fault(fault);
          } finally {
            clients.remove(client);
          }
        });
  }

  private void answer(Socket client) throws IOException {
    client.setSoTimeout(READ_TIMEOUT_MILLIS);
    BufferedReader request =
        new BufferedReader(
            new InputStreamReader(
                BoundedInputStream.builder()
                    .setInputStream(client.getInputStream())
                    .setMaxCount(MAX_REQUEST_BYTES)
                    .get(),
                ISO_8859_1));
    String first = request.readLine();
    // Closing with headers unread would reset the connection under the answer.
    for (String header = first; header != null && !header.isEmpty(); ) {
      header = request.readLine();
    }
    if (first == null) {
      return;
    }
    boolean scrapes = SCRAPE.matcher(first).lookingAt();
    byte[] body = scrapes ? metrics.scrape() : "txhound serves GET /metrics\n".getBytes(UTF_8);
    String head =
        "HTTP/1.1 "
            + (scrapes ? "200 OK" : "404 Not Found")
            + "\r\nContent-Type: "
            + (scrapes ? Metrics.CONTENT_TYPE : "text/plain")
            + "\r\nContent-Length: "
            + body.length
            + "\r\nConnection: close\r\n\r\n";
    OutputStream out = client.getOutputStream();
    out.write(head.getBytes(ISO_8859_1));
    out.write(body, 0, first.startsWith("HEAD ") ? 0 : body.length);
  }

  public void close() {
    closed.countDown();
    IOUtils.closeQuietly(listener);
    answering.shutdown();
    clients.forEach(IOUtils::closeQuietly);
  }
}
