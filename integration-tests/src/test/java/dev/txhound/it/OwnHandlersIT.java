package dev.txhound.it;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Run.FILE;
import static dev.txhound.it.support.Steps.assertBlocked;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.ShortClassPath;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * What a loader serves through a URL handler of its own is a resource, and nothing else of that
 * handler is.
 */
@Tag("jdk")
@ShortClassPath
class OwnHandlersIT {
  /** How the handler reads. */
  enum Handler {
    A_STREAM,
    AT_ONCE_FROM_AN_OPEN_FILE,
    BY_THE_JDKS_HANDLER;

    URL urlOf(String name) throws IOException {
      Path file = Files.writeString(Path.of(name), "version=1");
      RandomAccessFile open = new RandomAccessFile(name, "r");
      return new URL(
          null,
          "module:/" + name,
          new URLStreamHandler() {
            @Override
            protected URLConnection openConnection(URL url) throws IOException {
              return Handler.this == BY_THE_JDKS_HANDLER
                  ? file.toUri().toURL().openConnection()
                  : connection(url, open);
            }
          });
    }

    private URLConnection connection(URL served, RandomAccessFile open) {
      return new URLConnection(served) {
        @Override
        public void connect() {}

        @Override
        public InputStream getInputStream() throws IOException {
          if (Handler.this == A_STREAM) {
            return new FileInputStream(served.getPath().substring(1));
          }
          open.seek(0);
          return new ByteArrayInputStream(open.readLine().getBytes(UTF_8));
        }
      };
    }
  }

  private static ClassLoader serving(URL one, URL ofSeveral) {
    return new ClassLoader(null) {
      @Override
      public URL getResource(String name) {
        return one;
      }

      @Override
      protected Enumeration<URL> findResources(String name) {
        return Collections.enumeration(List.of(ofSeveral));
      }
    };
  }

  @ParameterizedTest
  @EnumSource(Handler.class)
  void onlyWhatNoLoaderGaveOutIsBlocked(Handler handler) throws Exception {
    Run run =
        Jvm.withAgent("mode=block")
            .run(
                () -> {
                  ClassLoader loader =
                      serving(handler.urlOf("one.txt"), handler.urlOf("several.txt"));
                  URL data = handler.urlOf("data.csv");
                  InputStream early = loader.getResource("one.txt").openStream();
                  inTransaction(
                      Db.Kind.H2.connect(),
                      () -> {
                        assertThat(early).hasContent("version=1");
                        assertThat(loader.getResource("one.txt").openStream())
                            .hasContent("version=1");
                        URL next = loader.getResources("several.txt").nextElement();
                        assertThat(next.openConnection().getInputStream()).hasContent("version=1");
                        assertBlocked(FILE, data::openStream);
                      });
                });
    assertThat(run.onlyFinding(FILE).get("target").asText()).endsWith(".csv");
  }
}
