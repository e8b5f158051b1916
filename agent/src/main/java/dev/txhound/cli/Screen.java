package dev.txhound.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Help.Ansi;

/** Where a live view is drawn: over the last one on a terminal, and beneath it anywhere else. */
final class Screen implements AutoCloseable {
  // The second screen, no cursor, and long lines cut at the edge.
  private static final String ENTER = "\u001b[?1049h\u001b[?25l\u001b[?7l";
  private static final String LEAVE = "\u001b[?7h\u001b[?25h\u001b[?1049l";
  private static final String HOME = "\u001b[H";
  private static final String CLEAR_REST_OF_LINE = "\u001b[K";
  private static final String CLEAR_REST = "\u001b[J";
  private static final int USUAL_ROWS = 24;

  private final PrintWriter out;
  private final boolean isTerminal = Ansi.AUTO.enabled();
  private boolean closed;

  Screen(PrintWriter out) {
    this.out = out;
    if (isTerminal) {
      Runtime.getRuntime().addShutdownHook(new Thread(this::close));
      out.print(ENTER);
    }
  }

  int rows() throws InterruptedException {
    if (!isTerminal) {
      return Integer.MAX_VALUE;
    }
    try {
      Process stty =
          new ProcessBuilder("stty", "size").redirectInput(ProcessBuilder.Redirect.INHERIT).start();
      int rows =
          Integer.parseInt(
              new String(stty.getInputStream().readAllBytes(), UTF_8).split(" ", 2)[0]);
      return stty.waitFor() == 0 && rows > 0 ? rows : USUAL_ROWS;
    } catch (IOException | NumberFormatException noStty) {
      return USUAL_ROWS;
    }
  }

  synchronized void show(List<String> lines) {
    if (!isTerminal) {
      lines.forEach(out::println);
      out.println();
    } else if (!closed) {
      out.print(
          HOME + String.join(CLEAR_REST_OF_LINE + System.lineSeparator(), lines) + CLEAR_REST);
    }
    out.flush();
  }

  @Override
  public synchronized void close() {
    if (isTerminal && !closed) {
      out.print(LEAVE);
      out.flush();
    }
    closed = true;
  }
}
