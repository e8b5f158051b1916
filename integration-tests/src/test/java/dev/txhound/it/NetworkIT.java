package dev.txhound.it;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Db.postgres;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static dev.txhound.it.support.Steps.echo;
import static dev.txhound.it.support.Steps.get;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import dev.txhound.it.support.ShortClassPath;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import javax.net.ssl.SSLSocketFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each way to reach the network is one finding inside a transaction, and none outside it. */
@Tag("jdk")
@ShortClassPath
class NetworkIT {
  @AutoClose private final Remote remote = new Remote();

  /** The call runs cold and warm inside a transaction, and as its own clean twin between them. */
  private static JsonNode assertCaught(String target, Scenario call, String... flags)
      throws Exception {
    Run run =
        Jvm.withAgent()
            .flags(flags)
            .run(
                () -> {
                  try (Connection c = postgres()) {
                    for (int i = 0; i < 2; i++) {
                      inTransaction(c, call);
                      call.run();
                    }
                    inTransaction(c, () -> {});
                  }
                });
    JsonNode finding = run.onlyFinding(NETWORK);
    assertThat(finding.get("target").asText()).isEqualTo(target.replaceFirst(".*//", ""));
    assertThat(finding.get("count").asInt()).isEqualTo(2);
    assertThat(finding.get("site").asText()).startsWith("dev.txhound.it.");
    return finding;
  }

  @Test
  void urlConnection() throws Exception {
    String url = remote.http().replace(LOOPBACK, "localhost");
    assertCaught(url, () -> get(url));
  }

  @Test
  void urlConnectionOverTls() throws Exception {
    String url = remote.https();
    assertCaught(url, () -> get(url), Remote.trustFlags());
  }

  @Test
  void httpClient() throws Exception {
    String url = remote.http();
    JsonNode finding =
        assertCaught(
            url,
            () ->
                HttpClient.newHttpClient()
                    .send(request(url + "/?200"), HttpResponse.BodyHandlers.discarding()));
    assertThat(finding.get("ioMillis").asDouble()).isGreaterThanOrEqualTo(400);
  }

  @Test
  void httpClientAsynchronouslyWithTheWaitAsItsCost() throws Exception {
    String url = remote.http();
    JsonNode finding =
        assertCaught(
            url,
            () ->
                HttpClient.newHttpClient()
                    .sendAsync(request(url + "/?1000"), HttpResponse.BodyHandlers.discarding())
                    .thenApply(HttpResponse::statusCode)
                    .join());
    assertThat(finding.get("ioMillis").asDouble()).isGreaterThanOrEqualTo(1000);
  }

  private static HttpRequest request(String url) {
    return HttpRequest.newBuilder(URI.create(url)).build();
  }

  @Test
  void socketThatIsConnectedInOneMethodAndUsedInAnother() throws Exception {
    int port = remote.tcp();
    assertCaught(
        LOOPBACK + ":" + port,
        () -> {
          try (Socket socket = new Socket(LOOPBACK, port)) {
            echo(socket, "one");
            assertThat(socket.getInetAddress().getHostName()).isNotEmpty();
            echo(socket, "two");
          }
        });
  }

  @Test
  void socketChannel() throws Exception {
    int port = remote.tcp();
    assertCaught(
        LOOPBACK + ":" + port,
        () -> {
          try (SocketChannel channel = SocketChannel.open(new InetSocketAddress(LOOPBACK, port))) {
            channel.write(ByteBuffer.allocate(1));
            channel.read(ByteBuffer.allocate(1));
          }
        });
  }

  @Test
  void datagramSocket() throws Exception {
    int port = remote.udp();
    assertCaught(
        LOOPBACK + ":" + port,
        () -> {
          try (DatagramSocket socket = new DatagramSocket(new InetSocketAddress(LOOPBACK, 0))) {
            socket.send(new DatagramPacket(new byte[1], 1, new InetSocketAddress(LOOPBACK, port)));
            socket.receive(new DatagramPacket(new byte[1], 1));
          }
        });
  }

  @Test
  void datagramChannel() throws Exception {
    int port = remote.udp();
    assertCaught(
        LOOPBACK + ":" + port,
        () -> {
          try (DatagramChannel channel =
              DatagramChannel.open().bind(new InetSocketAddress(LOOPBACK, 0))) {
            channel.send(ByteBuffer.allocate(1), new InetSocketAddress(LOOPBACK, port));
            channel.receive(ByteBuffer.allocate(1));
          }
        });
  }

  @Test
  void everyKindOfSocketThatWasOpenedBeforehand() throws Exception {
    int port = remote.tcp();
    int tlsPort = remote.tcpWithTls();
    Run run =
        Jvm.withAgent()
            .flags(Remote.trustFlags())
            .run(
                () -> {
                  InetSocketAddress address = new InetSocketAddress(LOOPBACK, port);
                  Socket plain = new Socket(LOOPBACK, port);
                  Socket adaptor = SocketChannel.open(address).socket();
                  Socket tls = SSLSocketFactory.getDefault().createSocket(LOOPBACK, tlsPort);
                  Socket closed = SSLSocketFactory.getDefault().createSocket(LOOPBACK, tlsPort);
                  AsynchronousSocketChannel asynchronous = AsynchronousSocketChannel.open();
                  asynchronous.connect(address).get();
                  echo(tls, "warm");
                  echo(closed, "warm");
                  plain.getOutputStream().write(1);
                  inTransaction(() -> onlyReceive(plain));
                  inTransaction(() -> viaAdaptor(adaptor));
                  inTransaction(() -> viaTls(tls));
                  inTransaction(() -> viaAsynchronousChannel(asynchronous));
                  inTransaction(closed::close);
                });
    assertThat(run.verdicts())
        .containsExactlyInAnyOrder(
            NETWORK + " in onlyReceive",
            NETWORK + " in viaAdaptor",
            NETWORK + " in viaTls",
            NETWORK + " in viaAsynchronousChannel");
  }

  private static void onlyReceive(Socket socket) throws IOException {
    assertThat(socket.getInputStream().read()).isEqualTo(1);
  }

  private static void viaAdaptor(Socket socket) throws IOException {
    socket.getOutputStream().write(1);
    onlyReceive(socket);
  }

  private static void viaTls(Socket socket) throws IOException {
    socket.getOutputStream().write(1);
    onlyReceive(socket);
  }

  private static void viaAsynchronousChannel(AsynchronousSocketChannel channel) throws Exception {
    channel.write(ByteBuffer.allocate(1)).get();
    channel.read(ByteBuffer.allocate(1)).get();
  }

  @Test
  void onlyAnUncachedLookupCounts() throws Exception {
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  // Set this late, the property also shows that the agent left the resolver alone.
                  Files.writeString(Path.of("hosts"), "127.0.0.1 cached.test fresh.test\n");
                  System.setProperty("jdk.net.hosts.file", "hosts");
                  assertThat(InetAddress.getAllByName("cached.test")).isNotEmpty();
                  try (Connection c = Db.Kind.H2.connect()) {
                    inTransaction(
                        c, () -> assertThat(InetAddress.getAllByName("cached.test")).isNotEmpty());
                    inTransaction(
                        c, () -> assertThat(InetAddress.getAllByName("fresh.test")).isNotEmpty());
                  }
                });
    assertThat(run.onlyFinding(NETWORK).get("target").asText()).isEqualTo("fresh.test");
  }

  @Test
  void aLookupLongBeforeItsConnectIsStillOneFinding() throws Exception {
    int port = remote.tcp();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  try (Connection c = Db.Kind.H2.connect()) {
                    inTransaction(
                        c,
                        () -> {
                          InetAddress address = InetAddress.getAllByName("localhost")[0];
                          Thread.sleep(1200);
                          new Socket(address, port).close();
                        });
                  }
                });
    assertThat(run.onlyFinding(NETWORK).get("target").asText()).isEqualTo("localhost:" + port);
  }

  @Test
  void answersToManyClientsAreOneFindingOnTheServersPort() throws Exception {
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  try (ServerSocket server =
                      new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
                    System.out.print(server.getLocalPort());
                    for (int i = 0; i < 3; i++) {
                      try (Socket client = new Socket(LOOPBACK, server.getLocalPort());
                          Socket accepted = server.accept()) {
                        inTransaction(() -> accepted.getOutputStream().write(1));
                      }
                    }
                  }
                });
    assertThat(run.onlyFinding(NETWORK).get("target").asText()).isEqualTo(LOOPBACK + ":" + run.out);
    assertThat(run.onlyFinding(NETWORK).get("count").asInt()).isEqualTo(3);
  }

  @Test
  void aPortCountsAsInboundOnlyForItsListenersOwnConnections() throws Exception {
    int port = remote.tcp();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  InetAddress loopback = InetAddress.getByName(LOOPBACK);
                  Socket inbound;
                  try (ServerSocket server = new ServerSocket(0, 1, loopback)) {
                    Socket unused = new Socket(loopback, server.getLocalPort());
                    inbound = server.accept();
                  }
                  ServerSocket closed = new ServerSocket(0, 1, loopback);
                  closed.close();
                  Socket outbound = new Socket(loopback, port, loopback, closed.getLocalPort());
                  try (Connection c = Db.Kind.H2.pool(true).getConnection()) {
                    inbound.getOutputStream().write(1);
                    echo(outbound, "paid");
                  }
                });
    assertThat(run.onlyFinding(Run.HOLDING).get("target").asText())
        .isEqualTo(LOOPBACK + ":" + port);
  }
}
