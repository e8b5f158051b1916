package dev.txhound.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.net.URL;
import java.net.URLDecoder;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Iterator;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The files that class loaders serve: the archives that classes came from, and resources' files.
 */
public final class LoaderFiles {
  private static final int MAX_FILES = 20_000;

  private final Set<String> files = ConcurrentHashMap.newKeySet();

  /** As they stand in URLs. They are decoded when asked for, since they come in class loading. */
  private final Set<String> undecoded = ConcurrentHashMap.newKeySet();

  /** Racy: a miss only costs a lookup. */
  private @Nullable URL lastSource;

  /** Called inside class loading. */
  @SuppressWarnings("ReferenceEquality") // Comparing URLs would look their hosts up.
  public void loadedClassOf(@Nullable ProtectionDomain domain) {
    CodeSource source = domain == null ? null : domain.getCodeSource();
    URL location = source == null ? null : source.getLocation();
    if (location != null && location != lastSource) {
      lastSource = location;
      serves(location);
    }
  }

  public void serves(URL url) {
    String path = url.getPath();
    if (path != null && (url.getProtocol().equals("file") || path.startsWith("file:"))) {
      int entry = path.indexOf("!/");
      add(
          undecoded,
          path.substring(path.startsWith("file:") ? 5 : 0, entry < 0 ? path.length() : entry));
    }
  }

  public void serves(File file) {
    add(files, file.getAbsolutePath());
  }

  private static void add(Set<String> paths, String path) {
    // Only a server that has been given thousands of applications gets this far.
    if (paths.size() >= MAX_FILES) {
      paths.clear();
    }
    paths.add(path);
  }

  /** Takes a path as it was given to the JDK. */
  public boolean has(String path) {
    decode();
    return files.contains(new File(path).getAbsolutePath());
  }

  /** Whether it is beneath a loader's folder, which may hold data too. */
  public boolean hasFolderOf(String path) {
    decode();
    for (File folder = new File(path).getAbsoluteFile().getParentFile();
        folder != null;
        folder = folder.getParentFile()) {
      if (files.contains(folder.getPath())) {
        return true;
      }
    }
    return false;
  }

  private void decode() {
    for (Iterator<String> all = undecoded.iterator(); all.hasNext(); all.remove()) {
      String encoded = all.next();
      serves(new File(encoded));
      try {
        serves(new File(URLDecoder.decode(encoded.replace("+", "%2B"), UTF_8)));
      } catch (IllegalArgumentException neverEncoded) {
        // It is known as it stands.
      }
    }
  }
}
