package dev.txhound.analysis.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.txhound.support.reflect.FieldReader;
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
  private static final FieldReader HANDLER = new FieldReader("handler");

  private final Set<String> files = ConcurrentHashMap.newKeySet();

  /** As they stand in URLs. They are decoded when asked for, since they come in class loading. */
  private final Set<String> undecoded = ConcurrentHashMap.newKeySet();

  /** The resources and folders whose URLs have a handler that is not the JDK's. */
  private final Set<String> urls = ConcurrentHashMap.newKeySet();

  private final Set<String> protocols = ConcurrentHashMap.newKeySet();
  private volatile boolean hasUnseenUrls;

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
    if (path != null && hasOwnHandler(url)) {
      protocols.add(url.getProtocol());
      add(urls, url.getProtocol() + ":" + path);
    }
    if (path != null && (url.getProtocol().equals("file") || path.startsWith("file:"))) {
      int entry = path.indexOf("!/");
      add(
          undecoded,
          path.substring(path.startsWith("file:") ? 5 : 0, entry < 0 ? path.length() : entry));
    }
  }

  private static boolean hasOwnHandler(URL url) {
    Object handler = url.getProtocol().equals("file") ? null : HANDLER.read(url);
    return handler != null && !Origins.isJdks(handler.getClass().getClassLoader());
  }

  /** A loader has given out URLs that could not be looked at. */
  public void servesUnseenUrls() {
    hasUnseenUrls = true;
  }

  /** Whether a loader gave this out, or its folder, with a handler of its own. */
  public boolean has(URL url) {
    if (!protocols.contains(url.getProtocol()) || !hasOwnHandler(url)) {
      return false;
    }
    String text = url.getProtocol() + ":" + url.getPath();
    boolean isServed = hasUnseenUrls || urls.contains(text);
    for (int slash = text.indexOf('/');
        slash >= 0 && !isServed;
        slash = text.indexOf('/', slash + 1)) {
      isServed = urls.contains(text.substring(0, slash + 1));
    }
    return isServed;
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
