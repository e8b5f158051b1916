package dev.txhound.it.support;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Packs classes of the tests, for programs that must not come from a folder. */
public final class Jars {
  private Jars() {}

  /** Each class comes with its nested ones. */
  public static Path pack(Path jar, Map<String, String> attributes, Class<?>... classes)
      throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.forEach(manifest.getMainAttributes()::putValue);
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
      for (Class<?> outer : classes) {
        for (Class<?> type : outer.getNestMembers()) {
          String name = type.getName().replace('.', '/') + ".class";
          out.putNextEntry(new JarEntry(name));
          try (InputStream in = type.getResourceAsStream("/" + name)) {
            in.transferTo(out);
          }
        }
      }
    }
    return jar;
  }

  /** The jars that these classes came from, as a class path. */
  public static String of(Class<?>... classes) {
    return Stream.of(classes)
        .map(
            type -> URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()))
        .map(location -> Path.of(location).toString())
        .collect(Collectors.joining(File.pathSeparator));
  }
}
