package dev.txhound.analysis.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One entry of a manifest's {@code Class-Path}, which is a URL relative to its jar. */
final class ManifestLink {
  private ManifestLink() {}

  /** Null unless it is a file or a folder of this machine. Nothing is ever fetched. */
  static @Nullable Path resolve(Path jar, String entry) {
    try {
      // As a JVM does, since a URI would refuse characters that build tools leave unescaped.
      URL url = new URL(jar.toUri().toURL(), entry);
      if (!url.getProtocol().equals("file")
          || !(url.getHost().isEmpty() || url.getHost().equals("localhost"))
          || url.getFile().startsWith("//")) {
        return null;
      }
      Path path = new File(decode(url.getFile())).toPath();
      return Files.exists(path) ? path : null;
    } catch (MalformedURLException | IllegalArgumentException e) {
      return null;
    }
  }

  static String fileNameOf(String entry) {
    return entry.substring(entry.lastIndexOf('/') + 1);
  }

  private static String decode(String path) {
    return URLDecoder.decode(path.replace("+", "%2B"), UTF_8);
  }
}
