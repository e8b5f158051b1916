package dev.txhound.analysis.classfile;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.jar.JarEntry;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the files of the host's classes. */
public final class ClassFiles {
  private ClassFiles() {}

  /** Null for a class that has no file, as a generated one or one of an undeployed application. */
  public static byte @Nullable [] bytesOf(@Nullable ClassLoader loader, String className) {
    String path = className.replace('.', '/') + ".class";
    try (InputStream in = loader == null ? null : loader.getResourceAsStream(path)) {
      return in == null ? null : in.readAllBytes();
    } catch (IOException | IllegalStateException undeployed) {
      return null;
    }
  }

  /** Null also for one whose file is damaged, or newer than the reader. */
  public static @Nullable ClassFile read(String className, Supplier<@Nullable ClassLoader> loader) {
    byte[] bytes = bytesOf(loader.get(), className);
    try {
      return bytes == null ? null : new ClassFile(bytes, () -> bytesOf(loader.get(), className));
    } catch (RuntimeException damagedOrNewer) {
      return null;
    }
  }

  /** Empty if its file cannot be read. */
  public static List<MethodInfo> methodsOf(Class<?> type) {
    ClassFile file = read(type.getName(), type::getClassLoader);
    return file == null ? List.of() : file.methods();
  }

  /** The classes in a package and beneath it, as far as they are in folders and jars. */
  public static Stream<String> namesIn(ClassLoader loader, String root) {
    String folder = root.replace('.', '/');
    List<String> paths = new ArrayList<>();
    try {
      for (URL url : Collections.list(loader.getResources(folder))) {
        URLConnection connection = url.getProtocol().equals("jar") ? url.openConnection() : null;
        if (connection instanceof JarURLConnection) {
          // The loader shares it, so it stays open.
          ((JarURLConnection) connection)
              .getJarFile().stream().map(JarEntry::getName).forEach(paths::add);
        } else if (url.getProtocol().equals("file")) {
          Path start = Path.of(url.toURI());
          try (Stream<Path> files = Files.walk(start)) {
            files.forEach(file -> paths.add(folder + "/" + start.relativize(file)));
          }
        }
      }
    } catch (IOException | URISyntaxException unlisted) {
      // Those that were found are all that can be followed.
    }
    return paths.stream()
        .filter(path -> path.startsWith(folder + "/") && path.endsWith(".class"))
        .map(path -> path.replaceAll("^/|\\.class$", "").replaceAll("[/\\\\]", "."));
  }
}
