package dev.txhound.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.input.ProxyInputStream;
import picocli.CommandLine.Help.Ansi;

/** Shows how much of the logs has been read, if that takes long and someone is looking. */
final class Progress implements AutoCloseable {
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
  private static final int FILE_TYPE_BITS = 0xF000;
  private static final int CHARACTER_DEVICE = 0x2000;

  private final PrintWriter err;
  private final boolean visible = standardErrorIsTerminal();
  private final long totalBytes;
  private long readBytes;
  private long shownNanos = System.nanoTime();
  private int shownColumns;

  Progress(PrintWriter err, long totalBytes) {
    this.err = err;
    this.totalBytes = totalBytes;
  }

  /** Java has no console once standard output is redirected, as that of a report mostly is. */
  private static boolean standardErrorIsTerminal() {
    try {
      int mode = (Integer) Files.getAttribute(Path.of("/dev/fd/2"), "unix:mode");
      return (mode & FILE_TYPE_BITS) == CHARACTER_DEVICE;
    } catch (IOException | UnsupportedOperationException e) {
      return Ansi.AUTO.enabled();
    }
  }

  InputStream watch(InputStream log) {
    return new ProxyInputStream(log) {
      @Override
      protected void afterRead(int count) {
        advance(Math.max(0, count));
      }
    };
  }

  private void advance(int bytes) {
    readBytes += bytes;
    if (visible && System.nanoTime() - shownNanos >= PAUSE_NANOS) {
      shownNanos = System.nanoTime();
      // A pipe has no size, and a log may grow while it is read.
      String ofTotal = readBytes <= totalBytes ? " of " + totalBytes / 1_000_000 : "";
      show("txhound: read " + readBytes / 1_000_000 + ofTotal + " MB");
    }
  }

  private void show(String line) {
    err.print(line + " ".repeat(Math.max(0, shownColumns - line.length())) + "\r");
    err.flush();
    shownColumns = line.length();
  }

  @Override
  public void close() {
    if (shownColumns > 0) {
      show("");
    }
  }
}
