package dev.txhound.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a plain or gzipped stream. Unlike a {@code BufferedReader}, it bounds their size.
 */
final class Lines implements Closeable {
  static final int MAX_BYTES = 4 << 20;
  private static final int BUFFER_BYTES = 64 << 10;

  private final byte[] buffer = new byte[BUFFER_BYTES];
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private InputStream in;
  private int position;
  private int end;
  private long number;
  private boolean brokeOff;

  Lines(InputStream source) throws IOException {
    PushbackInputStream peekable =
        new PushbackInputStream(source, 2) {
          // A pipe that is empty for a moment must not end the reading of joined gzip files.
          @Override
          public int available() {
            return 1;
          }
        };
    in = peekable;
    byte[] magic = peekable.readNBytes(2);
    peekable.unread(magic);
    if (magic.length == 2 && magic[0] == 0x1f && magic[1] == (byte) 0x8b) {
      try {
        in = new GZIPInputStream(peekable, BUFFER_BYTES);
      } catch (EOFException | ZipException e) {
        brokeOff = true;
      }
    }
    try {
      in = brokeOff ? in : inUtf8(in);
    } catch (EOFException | ZipException e) {
      brokeOff = true;
    }
  }

  /** PowerShell's redirection writes UTF-16, with a byte order mark. */
  private static InputStream inUtf8(InputStream bytes) throws IOException {
    BOMInputStream marked =
        BOMInputStream.builder()
            .setInputStream(bytes)
            .setByteOrderMarks(
                ByteOrderMark.UTF_16LE,
                ByteOrderMark.UTF_16BE,
                ByteOrderMark.UTF_32LE,
                ByteOrderMark.UTF_32BE)
            .get();
    return !marked.hasBOM()
        ? marked
        : ReaderInputStream.builder()
            .setReader(new InputStreamReader(marked, marked.getBOMCharsetName()))
            .setCharset(UTF_8)
            .get();
  }

  /** Without its line feed, and cut to {@link #MAX_BYTES}. Null after the last. */
  byte @Nullable [] next() throws IOException {
    line.reset();
    while (position < end || fill()) {
      int start = position;
      while (position < end && buffer[position] != '\n') {
        position++;
      }
      line.write(buffer, start, Math.min(position - start, MAX_BYTES - line.size()));
      if (position < end) {
        position++;
        number++;
        return line.toByteArray();
      }
    }
    if (line.size() == 0) {
      return null;
    }
    number++;
    return line.toByteArray();
  }

  private boolean fill() throws IOException {
    position = 0;
    end = 0;
    try {
      end = brokeOff ? 0 : Math.max(0, in.read(buffer));
    } catch (EOFException | ZipException e) {
      brokeOff = true;
    }
    return end > 0;
  }

  /** Of the line that was read last, from 1. */
  long number() {
    return number;
  }

  /** Whether compressed data was cut short or corrupt. */
  boolean brokeOff() {
    return brokeOff;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
