package dev.txhound.log;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.TimeUnit;

/** The process's standard error. The host may have replaced System.err, or be capturing it. */
public final class StandardError implements Destination {
  // A container's runtime drops old lines unannounced, so new parts come often.
  private static final long PART_BYTES = 1_000_000;
  private static final long PART_NANOS = TimeUnit.MINUTES.toNanos(10);

  /** Its monitor keeps the console and the log out of each other's lines. */
  private static final OutputStream STREAM = new FileOutputStream(FileDescriptor.err);

  private long partBytes;
  private long partBeganNanos = System.nanoTime();

  StandardError() {}

  /** One message for people. */
  public static void say(String message) {
    try {
      writeLines(("txhound: " + message + System.lineSeparator()).getBytes(Terminal.charset()));
    } catch (IOException nobodyIsListening) {
      // The log has it too.
    }
  }

  @Override
  public boolean needsNewPart(int waitingBytes) {
    return partBytes + waitingBytes > PART_BYTES || System.nanoTime() - partBeganNanos > PART_NANOS;
  }

  @Override
  public void beginPart(int part) {
    partBytes = 0;
    partBeganNanos = System.nanoTime();
  }

  @Override
  public void write(byte[] lines) throws IOException {
    writeLines(lines);
    partBytes += lines.length;
  }

  /** Line by line, since a pipe keeps only a short write apart from the host's own. */
  private static void writeLines(byte[] lines) throws IOException {
    int start = 0;
    for (int i = 0; i < lines.length; i++) {
      if (lines[i] == '\n' && (i + 1 == lines.length || lines[i + 1] != ' ')) {
        synchronized (STREAM) {
          STREAM.write(lines, start, i + 1 - start);
        }
        start = i + 1;
      }
    }
  }

  @Override
  public String toString() {
    return "to standard error";
  }
}
