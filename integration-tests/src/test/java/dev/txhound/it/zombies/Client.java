package dev.txhound.it.zombies;

import static dev.txhound.it.support.Steps.LOOPBACK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.util.stream.Stream;
import javax.net.ssl.SSLSocketFactory;

/** An HTTP/1.1 client that does exactly what a test says with its socket. */
final class Client implements AutoCloseable {
  final Socket socket;

  private Client(Socket socket) {
    this.socket = socket;
  }

  static Client plain() throws IOException {
    return new Client(new Socket(LOOPBACK, WebServer.port));
  }

  static Client secure() throws IOException {
    return new Client(SSLSocketFactory.getDefault().createSocket(LOOPBACK, WebServer.tlsPort));
  }

  Client get(String path, String... headers) throws IOException {
    return send("GET " + path, headers);
  }

  Client send(String methodAndPath, String... headers) throws IOException {
    String more = Stream.of(headers).map(header -> header + "\r\n").collect(joining());
    socket
        .getOutputStream()
        .write(
            (methodAndPath + " HTTP/1.1\r\nHost: " + LOOPBACK + "\r\n" + more + "\r\n")
                .getBytes(UTF_8));
    return this;
  }

  /** Reads a response up to the dot that is its body, and returns its status. */
  int status() throws IOException {
    StringBuilder read = new StringBuilder();
    while (!read.toString().matches("(?s).*HTTP/1.1 .*\r\n\r\n(0?1\r\n)?\\.")) {
      int next = socket.getInputStream().read();
      assertThat(next).as("the next byte after " + read).isNotNegative();
      read.append((char) next);
    }
    return Integer.parseInt(read.toString().replaceFirst("(?s).*HTTP/1.1 (\\d+).*", "$1"));
  }

  void reset() throws IOException {
    socket.setSoLinger(true, 0);
    socket.close();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
