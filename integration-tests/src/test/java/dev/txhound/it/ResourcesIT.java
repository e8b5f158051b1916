package dev.txhound.it;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Run.FILE;
import static dev.txhound.it.support.Run.NETWORK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import dev.txhound.it.support.ShortClassPath;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What any class loader serves is no finding, and the same file that none serves is one. */
@Tag("jdk")
@ShortClassPath
class ResourcesIT {
  /** Each makes its files, and returns what a transaction will do with them. */
  enum Source {
    STREAM_FROM_AN_OPEN_JAR {
      @Override
      Scenario prepare(boolean byLoader) throws Exception {
        JarFile module = new JarFile(jar().toFile());
        Callable<InputStream> entry = () -> module.getInputStream(module.getEntry(NAME));
        return () -> read(byLoader ? serving(entry).getResourceAsStream(NAME) : entry.call());
      }
    },
    STREAM_OPENED_BEFOREHAND {
      @Override
      Scenario prepare(boolean byLoader) throws Exception {
        Callable<InputStream> file = () -> new FileInputStream(file().toFile());
        InputStream in = byLoader ? serving(file).getResourceAsStream(NAME) : file.call();
        return () -> read(in);
      }
    },
    URL_IN_A_PLUG_INS_FOLDER {
      @Override
      Scenario prepare(boolean byLoader) throws Exception {
        URL url = file().toUri().toURL();
        ClassLoader plugIn =
            new URLClassLoader(new URL[] {Path.of("plug-in").toUri().toURL()}, null);
        return () -> read((byLoader ? plugIn.getResource(NAME) : url).openStream());
      }
    },
    ONE_OF_SEVERAL_IN_A_FOLDER {
      @Override
      Scenario prepare(boolean byLoader) throws Exception {
        URL url = file().toUri().toURL();
        ClassLoader plugIn =
            new URLClassLoader(new URL[] {Path.of("plug-in").toUri().toURL()}, null);
        return () -> read((byLoader ? plugIn.getResources(NAME).nextElement() : url).openStream());
      }
    },
    ONE_OF_SEVERAL_IN_A_JAR {
      @Override
      Scenario prepare(boolean byLoader) throws Exception {
        Path jar = jar();
        ClassLoader server =
            new ClassLoader(null) {
              @Override
              protected Enumeration<URL> findResources(String name) throws IOException {
                return Collections.enumeration(
                    List.of(URI.create("jar:" + jar.toUri() + "!/" + name).toURL()));
              }
            };
        InputStream in =
            byLoader
                ? server.getResources(NAME).nextElement().openStream()
                : new JarFile(jar.toFile()).getInputStream(new ZipEntry(NAME));
        return () -> read(in);
      }
    },
    JAR_THAT_CLASSES_CAME_FROM {
      @Override
      Scenario prepare(boolean byLoader) throws Exception {
        Path jar = jar();
        if (byLoader) {
          new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)
              .loadClass(Plugged.class.getName());
        }
        return () -> {
          try (FileSystem zip = FileSystems.newFileSystem(jar, (ClassLoader) null)) {
            read(Files.newInputStream(zip.getPath(NAME)));
          }
        };
      }
    };

    abstract Scenario prepare(boolean byLoader) throws Exception;
  }

  private static final String NAME = "version.properties";

  static final class Plugged {}

  private static Path file() throws IOException {
    Path file = Files.createDirectories(Path.of("plug-in")).resolve(NAME);
    return Files.writeString(file, "version=1");
  }

  private static Path jar() throws IOException {
    Path jar = Path.of("a module.jar");
    String type = Plugged.class.getName().replace('.', '/') + ".class";
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new ZipEntry(NAME));
      out.write("version=1".getBytes(UTF_8));
      out.putNextEntry(new ZipEntry(type));
      Plugged.class.getResourceAsStream("/" + type).transferTo(out);
    }
    return jar;
  }

  private static ClassLoader serving(Callable<InputStream> resource) {
    return new ClassLoader() {
      @Override
      public InputStream getResourceAsStream(String name) {
        try {
          return resource.call();
        } catch (Exception e) {
          throw new IllegalStateException(e);
        }
      }
    };
  }

  private static void read(InputStream in) throws IOException {
    assertThat(in).hasContent("version=1");
  }

  @ParameterizedTest
  @EnumSource(Source.class)
  void onlyWhatNoLoaderServesIsBlocked(Source source) throws Exception {
    Jvm.withAgent("mode=block")
        .run(() -> inTransaction(Db.Kind.H2.connect(), source.prepare(true)))
        .assertClean();
    Jvm.withAgent()
        .run(() -> inTransaction(Db.Kind.H2.connect(), source.prepare(false)))
        .onlyFinding(FILE);
  }

  @Test
  void theMachinesOwnNameIsNoLookupButAnotherIs() throws Exception {
    Jvm jvm = Jvm.withAgent().flags("-Djdk.net.hosts.file=hosts", "-Dsun.net.inetaddr.ttl=0");
    String own = jvm.command("uname", "-n").out.strip();
    Files.writeString(
        jvm.folder.resolve("hosts"),
        "127.0.0.1 localhost\n192.0.2.1 " + own + "\n192.0.2.2 pay.test\n");
    Run run =
        jvm.run(
            () ->
                inTransaction(
                    Db.Kind.H2.connect(),
                    () -> {
                      assertThat(InetAddress.getLocalHost().getCanonicalHostName()).isNotEmpty();
                      for (String name : List.of(own, "localhost", "pay.test")) {
                        assertThat(InetAddress.getByName(name)).isNotNull();
                      }
                    }));
    assertThat(run.onlyFinding(NETWORK).get("target").asText()).isEqualTo("pay.test");
  }
}
