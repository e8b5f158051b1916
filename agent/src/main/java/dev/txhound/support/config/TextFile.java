package dev.txhound.support.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.XmlStreamReader;

/** A file that people edit: UTF-8, or whatever its byte order mark says. */
final class TextFile {
  private static final int MEGABYTE = 1 << 20;

  /** As a character, or as the three bytes of UTF-8. */
  private static final Pattern MARK = Pattern.compile("\uFEFF|\u00EF\u00BB\u00BF");

  /** As in text that was saved from a terminal or a CI job's log. */
  private static final Pattern COLOUR = Pattern.compile("\u001B\\[[\\d;]{0,20}[mK]");

  final String text;
  private final String path;
  private final byte[] bytes;
  private final String encoding;

  TextFile(String role, String path, int maxMegabytes) throws BadOptionException {
    this.path = path;
    // Not through Files, which would load the JDK's network library before the host has set it up.
    try (InputStream in = new FileInputStream(path)) {
      bytes = in.readNBytes(maxMegabytes * MEGABYTE + 1);
      if (bytes.length > maxMegabytes * MEGABYTE) {
        throw new BadOptionException(role + " " + path + " is larger than " + maxMegabytes + " MB");
      }
      XmlStreamReader reader =
          XmlStreamReader.builder().setInputStream(new ByteArrayInputStream(bytes)).get();
      encoding = reader.getEncoding();
      text =
          COLOUR
              .matcher(IOUtils.toString(reader))
              .replaceAll("")
              .replace("\uFEFF", "")
              .replace('\u00A0', ' ');
    } catch (IOException e) {
      throw new BadOptionException("cannot read " + role + " " + e.getMessage());
    }
    if (text.indexOf(0) >= 0) {
      throw new BadOptionException(
          role
              + " "
              + path
              + " has a NUL character, so it is damaged or is UTF-16 without its mark; save it as UTF-8");
    }
  }

  /**
   * Rewrites the file. What is not changed keeps its bytes.
   *
   * @param edit gives the lines that take the place of one, which are counted from 1
   */
  void rewrite(BiFunction<Integer, String, List<String>> edit, List<String> added)
      throws IOException {
    // Latin-1 carries any bytes through, such as a comment in a Windows code page.
    Charset lossless = encoding.equals(UTF_8.name()) ? ISO_8859_1 : Charset.forName(encoding);
    String whole = new String(bytes, lossless);
    Matcher mark = MARK.matcher(whole);
    StringBuilder kept = new StringBuilder(mark.lookingAt() ? mark.group() : "");
    String[] lines = whole.substring(kept.length()).split("(?<=\n|\r(?!\n))", -1);
    String lineEnd = whole.contains("\r\n") ? "\r\n" : "\n";
    for (int i = 0; i < lines.length; i++) {
      String content = lines[i].replaceFirst("[\r\n]+\\z", "");
      List<String> edited = edit.apply(i + 1, content);
      if (!edited.isEmpty()) {
        kept.append(String.join(lineEnd, edited)).append(lines[i].substring(content.length()));
      }
    }
    if (!added.isEmpty()) {
      kept.append(lines[lines.length - 1].isEmpty() ? "" : lineEnd);
      added.forEach(line -> kept.append(line).append(lineEnd));
    }
    try {
      replaceWith(kept.toString().getBytes(lossless));
    } catch (IOException e) {
      throw new IOException(
          "cannot write "
              + path
              + ", which is unchanged: "
              + (e instanceof AccessDeniedException ? "no permission for " : "")
              + e.getMessage(),
          e);
    }
  }

  /** In one step, so that a full disk or a kill leaves the file as it was. */
  private void replaceWith(byte[] content) throws IOException {
    Path file = Path.of(path).toRealPath();
    if (!Files.isWritable(file)) {
      throw new AccessDeniedException(path);
    }
    Path next = Files.createTempFile(file.getParent(), ".txhound", ".tmp");
    try {
      // For its owner and permissions.
      Files.copy(
          file, next, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.COPY_ATTRIBUTES);
      Files.write(next, content, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.SYNC);
      Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(next);
    }
  }
}
