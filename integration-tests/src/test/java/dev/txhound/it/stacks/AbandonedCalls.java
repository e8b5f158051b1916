package dev.txhound.it.stacks;

import static dev.txhound.it.support.Run.ZOMBIE_CALL;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;

/**
 * Plays both the user and the slow server of a stack's {@code Reviews}, under {@code
 * zombies=cancel}. {@code GET /reviews/{port}/{way}} calls that port.
 */
final class AbandonedCalls {
  private static final int PATIENCE_MILLIS = 60_000;
  private static final String ANSWER =
      "HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\nContent-Length: 2\r\n"
          + "Connection: close\r\n\r\nok";

  private AbandonedCalls() {}

  /** Leaves a request of each way, and returns the verdicts that this must give. */
  static List<String> leave(int port, String root, String... ways) throws IOException {
    List<String> verdicts = new ArrayList<>();
    try (ServerSocket slow = new ServerSocket(0, 0, InetAddress.getByName(LOOPBACK));
        Visit forgotten = new Visit(port, root, "forgotten", slow)) {
      forgotten.user.close();
      for (String way : ways) {
        try (Visit staying = new Visit(port, root, way, slow);
            Visit leaving = new Visit(port, root, way, slow)) {
          leaving.user.close();
          assertThat(leaving.call.getInputStream().read()).as("the end of " + way).isEqualTo(-1);
          staying.isAnswered();
        }
        try (Visit next = new Visit(port, root, way, slow)) {
          next.isAnswered();
        }
        verdicts.add(ZOMBIE_CALL + " in " + way);
      }
      forgotten.call.setSoTimeout(200);
      assertThatThrownBy(forgotten.call.getInputStream()::read, "a call that nobody waits for")
          .isInstanceOf(SocketTimeoutException.class);
      forgotten.call.getOutputStream().write(ANSWER.getBytes(UTF_8));
    }
    return verdicts;
  }

  /** A request whose call has arrived. */
  private static final class Visit implements AutoCloseable {
    final Socket user;
    final Socket call;

    Visit(int port, String root, String way, ServerSocket slow) throws IOException {
      user = new Socket(LOOPBACK, port);
      // A server that reads no further request must not take that for a hang-up.
      String request =
          String.format(
              "GET %s/reviews/%d/%s HTTP/1.1\r\nHost: library\r\nConnection: close\r\n\r\n",
              root, slow.getLocalPort(), way);
      user.getOutputStream().write(request.getBytes(UTF_8));
      slow.setSoTimeout(PATIENCE_MILLIS);
      call = slow.accept();
      assertThat(headFrom(call)).first().asString().startsWith("GET /");
    }

    void isAnswered() throws IOException {
      call.getOutputStream().write(ANSWER.getBytes(UTF_8));
      assertThat(headFrom(user)).first().asString().startsWith("HTTP/1.1 200");
    }

    private static List<String> headFrom(Socket socket) throws IOException {
      socket.setSoTimeout(PATIENCE_MILLIS);
      BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
      List<String> lines = new ArrayList<>();
      for (String line; (line = in.readLine()) != null && !line.isEmpty(); ) {
        lines.add(line);
      }
      return lines;
    }

    @Override
    public void close() throws IOException {
      user.close();
      call.close();
    }
  }
}
