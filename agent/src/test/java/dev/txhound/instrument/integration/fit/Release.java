package dev.txhound.instrument.integration.fit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The classes of one version of a library, over those of the JDK. None of them is loaded. */
public final class Release implements AutoCloseable {
  private static final String CLASS = ".class";

  private final List<ZipFile> jars = new ArrayList<>();
  private final NavigableMap<String, ZipFile> classes = new TreeMap<>();
  private final Map<String, Shape> shapes = new HashMap<>();

  Release(List<Path> files) throws IOException {
    for (Path file : files) {
      add(new ZipFile(file.toFile()));
    }
  }

  /** A server's jar holds those of its modules. */
  private void add(ZipFile jar) throws IOException {
    jars.add(jar);
    for (ZipEntry entry : Collections.list(jar.entries())) {
      String name = entry.getName().replace('/', '.');
      if (name.endsWith(CLASS) && !name.contains("-")) {
        classes.put(name.substring(0, name.length() - CLASS.length()), jar);
      } else if (name.endsWith(".jar") || name.endsWith(".rar")) {
        Path inner = Files.createTempFile("fit", ".jar");
        Files.copy(jar.getInputStream(entry), inner, StandardCopyOption.REPLACE_EXISTING);
        add(new ZipFile(inner.toFile(), ZipFile.OPEN_READ | ZipFile.OPEN_DELETE));
      }
    }
  }

  public boolean has(String className) {
    return classes.containsKey(className);
  }

  public Stream<String> classesIn(String prefix) {
    return classes.subMap(prefix, prefix + Character.MAX_VALUE).keySet().stream();
  }

  /** Null for a class that neither it nor the JDK has. */
  public byte[] bytesOf(String className) {
    String file = className.replace('.', '/') + CLASS;
    ZipFile jar = classes.get(className);
    try (InputStream in =
        jar == null
            ? ClassLoader.getPlatformClassLoader().getResourceAsStream(file)
            : jar.getInputStream(jar.getEntry(file))) {
      return in == null ? null : in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether a class whose name starts so has this text. */
  public boolean mentions(String prefix, String text) {
    return classesIn(prefix).anyMatch(name -> new String(bytesOf(name), ISO_8859_1).contains(text));
  }

  /** Null as above. */
  public Shape shapeOf(String className) {
    if (!shapes.containsKey(className)) {
      byte[] bytes = bytesOf(className);
      shapes.put(className, bytes == null ? null : new Shape(bytes));
    }
    return shapes.get(className);
  }

  /** The class and its supertypes, as far as they are known. */
  Stream<String> lineageOf(String className) {
    Shape shape = shapeOf(className);
    return Stream.concat(
        Stream.of(className),
        shape == null ? Stream.empty() : shape.supertypes.stream().flatMap(this::lineageOf));
  }

  /** Inherited ones too. */
  public Stream<Shape.Member> membersOf(String className) {
    return lineageOf(className)
        .map(this::shapeOf)
        .filter(Objects::nonNull)
        .flatMap(shape -> shape.members.stream());
  }

  /** Takes {@code Class.member}, of which the member's name may be only the start. */
  public boolean hasMemberLike(String name) {
    int dot = name.lastIndexOf('.');
    return membersOf(name.substring(0, dot))
        .anyMatch(member -> member.name.startsWith(name.substring(dot + 1)));
  }

  @Override
  public void close() throws IOException {
    for (ZipFile jar : jars) {
      jar.close();
    }
  }
}
