package dev.txhound.analysis.scan;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** A file in a folder or in an archive. */
final class StoredFile {
  private static final int MAX_BYTES = 64 << 20;

  /** Within what has it, with slashes. */
  final String path;

  /** For a message. */
  final String place;

  /** Null inside an archive. */
  final @Nullable Path onDisk;

  private final Opener opener;

  private interface Opener {
    InputStream open() throws IOException;
  }

  StoredFile(String path, Path file) {
    this.path = path;
    this.place = file.toString();
    this.onDisk = file;
    this.opener = () -> Files.newInputStream(file);
  }

  StoredFile(ZipFile archive, String itsPlace, ZipEntry entry) {
    this.path = entry.getName();
    this.place = itsPlace + "!/" + path;
    this.onDisk = null;
    this.opener = () -> archive.getInputStream(entry);
  }

  InputStream open() throws IOException {
    return opener.open();
  }

  byte[] read() throws IOException {
    try (InputStream in = open()) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new IOException("it is larger than " + (MAX_BYTES >> 20) + " MB");
      }
      return bytes;
    }
  }
}
