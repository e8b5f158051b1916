package dev.txhound.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** The outside world on loopback: HTTP, HTTPS, and echoes over TCP and UDP. */
public final class Remote implements AutoCloseable {
  public static final String PASSWORD = "changeit";

  /** Paths that were requested, and words that were echoed. */
  public final List<String> heard = new CopyOnWriteArrayList<>();

  /** How long an HTTP answer takes, unless a query of digits says otherwise. */
  public volatile long delayMillis;

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<AutoCloseable> servers = new CopyOnWriteArrayList<>();

  /** Answers any path. */
  public String http() throws IOException {
    return "http://" + serve(HttpServer.create(anyPort(), 0));
  }

  public String https() throws Exception {
    HttpsServer server = HttpsServer.create(anyPort(), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(tls(Keys.STORE)));
    return "https://" + serve(server);
  }

  /** A URL that answers with how much has been {@link #heard}. */
  public String count() throws IOException {
    HttpServer server = HttpServer.create(anyPort(), 0);
    server.createContext(
        "/count",
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(String.valueOf(heard.size()).getBytes(UTF_8));
          exchange.close();
        });
    return "http://" + serve(server) + "/count";
  }

  /** Makes a JVM trust the TLS servers. */
  public static String[] trustFlags() {
    return new String[] {
      "-Djavax.net.ssl.trustStore=" + Keys.STORE, "-Djavax.net.ssl.trustStorePassword=" + PASSWORD
    };
  }

  private String serve(HttpServer server) {
    server.setExecutor(threads);
    server.createContext("/", this::answer);
    server.start();
    servers.add(() -> server.stop(0));
    return Steps.LOOPBACK + ":" + server.getAddress().getPort();
  }

  private void answer(HttpExchange exchange) throws IOException {
    heard.add(exchange.getRequestURI().getPath());
    String query = String.valueOf(exchange.getRequestURI().getQuery());
    try {
      Thread.sleep(query.matches("\\d+") ? Long.parseLong(query) : delayMillis);
    } catch (InterruptedException testIsOver) {
      return;
    }
    exchange.sendResponseHeaders(200, 2);
    exchange.getResponseBody().write("ok".getBytes(UTF_8));
    exchange.close();
  }

  public int tcp() throws IOException {
    return echoOn(new ServerSocket());
  }

  public int tcpWithTls() throws Exception {
    return echoOn(tls(Keys.STORE).getServerSocketFactory().createServerSocket());
  }

  private int echoOn(ServerSocket server) throws IOException {
    server.bind(anyPort());
    servers.add(server);
    inBackground(
        () -> {
          while (true) {
            Socket socket = server.accept();
            servers.add(socket);
            inBackground(() -> echo(socket));
          }
        });
    return server.getLocalPort();
  }

  private void echo(Socket socket) throws IOException {
    byte[] buffer = new byte[1024];
    for (int count; (count = socket.getInputStream().read(buffer)) > 0; ) {
      if (heard.size() < 100) {
        heard.add(new String(buffer, 0, count, UTF_8));
      }
      socket.getOutputStream().write(buffer, 0, count);
    }
  }

  public int udp() throws IOException {
    DatagramSocket socket = new DatagramSocket(anyPort());
    servers.add(socket);
    inBackground(
        () -> {
          while (true) {
            DatagramPacket packet = new DatagramPacket(new byte[64], 64);
            socket.receive(packet);
            socket.send(packet);
          }
        });
    return socket.getLocalPort();
  }

  /** Such work ends with an exception when its socket is closed. */
  private static void inBackground(Scenario work) {
    Future<Void> unused = Steps.inBackground(work);
  }

  private static InetSocketAddress anyPort() {
    return new InetSocketAddress(Steps.LOOPBACK, 0);
  }

  /** For a JVM that was given the {@link #trustFlags}, with the key that those trust. */
  public static SSLContext tlsOfFlags() throws Exception {
    return tls(Path.of(System.getProperty("javax.net.ssl.trustStore")));
  }

  private static SSLContext tls(Path store) throws Exception {
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    return context;
  }

  @Override
  public void close() throws Exception {
    for (AutoCloseable server : servers) {
      server.close();
    }
    threads.shutdownNow();
  }

  private static final class Keys {
    static final Path STORE = generate();

    private static Path generate() {
      try {
        Run run =
            Jvm.withoutAgent()
                .command(
                    Jvm.tool("keytool"),
                    "-genkeypair",
                    "-keyalg",
                    "EC",
                    "-dname",
                    "CN=gateway",
                    "-ext",
                    "san=ip:" + Steps.LOOPBACK,
                    "-keystore",
                    "keys.p12",
                    "-storepass",
                    PASSWORD);
        return run.folder.resolve("keys.p12");
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
