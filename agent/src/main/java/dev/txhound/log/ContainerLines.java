package dev.txhound.log;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.txhound.log.field.DockerFields;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Unwraps the lines that a container runtime stored, and joins those that it split. */
final class ContainerLines {
  private static final String TIMESTAMP = "\\d{4}-\\d\\d-\\d\\dT[\\d:.]+(?:Z|[+-]\\d\\d:\\d\\d) ";
  private static final Pattern STAMP = Pattern.compile(TIMESTAMP);
  private static final Pattern CRI_HEADER =
      Pattern.compile(TIMESTAMP + "(stdout|stderr) ([PF])(?::\\S+)?(?: |$)");
  private static final int MAX_HEADER_BYTES = 80;
  private static final String DOCKER_START = "{\"log\":\"";
  private static final int DOCKER_CHUNK_BYTES = 16 << 10;

  // The pieces of one stream can have the other's lines between them.
  private final ByteArrayOutputStream stdout = new ByteArrayOutputStream();
  private final ByteArrayOutputStream stderr = new ByteArrayOutputStream();

  /** The line as the program wrote it. Null while more of it is to come. */
  @Nullable String unwrap(byte[] stored) {
    if (stored.length > 0 && stored[0] >= '0' && stored[0] <= '9') {
      Matcher header =
          CRI_HEADER.matcher(
              new String(stored, 0, Math.min(stored.length, MAX_HEADER_BYTES), ISO_8859_1));
      if (header.lookingAt()) {
        return join(header.group(1), stored, header.end(), header.group(2).equals("F"));
      }
    }
    String text = new String(stored, UTF_8);
    if (text.startsWith(DOCKER_START)) {
      return unwrapDocker(text);
    }
    return stored.length > DOCKER_CHUNK_BYTES ? withoutInnerStamps(text) : text;
  }

  private @Nullable String unwrapDocker(String json) {
    LogRecord<DockerFields> entry;
    try {
      entry = LogRecord.of(JSON.std.mapFrom(json));
    } catch (IOException e) {
      return json;
    }
    byte[] piece = entry.text(DockerFields.LOG).getBytes(UTF_8);
    // A collector writes the same fields, and leaves out the line's end.
    boolean last = piece.length < DOCKER_CHUNK_BYTES || piece[piece.length - 1] == '\n';
    return entry.text(DockerFields.STREAM).isEmpty()
        ? json
        : join(entry.text(DockerFields.STREAM), piece, 0, last);
  }

  /** {@code docker logs --timestamps} stamps each piece of a long line. */
  private static String withoutInnerStamps(String text) {
    int brace = text.indexOf('{');
    return brace > 0 && STAMP.matcher(text).region(0, brace).find()
        ? STAMP.matcher(text).replaceAll("")
        : text;
  }

  /** Joins bytes, since a split may fall inside a character. */
  private @Nullable String join(String stream, byte[] piece, int from, boolean last) {
    ByteArrayOutputStream line = stream.equals("stdout") ? stdout : stderr;
    line.write(piece, from, Math.min(piece.length - from, Lines.MAX_BYTES - line.size()));
    if (!last) {
      return null;
    }
    String whole = line.toString(UTF_8);
    line.reset();
    return whole;
  }

  /** What the log ended in the middle of. */
  String[] unfinished() {
    return new String[] {stdout.toString(UTF_8), stderr.toString(UTF_8)};
  }
}
