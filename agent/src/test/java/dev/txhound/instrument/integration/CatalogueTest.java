package dev.txhound.instrument.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.support.library.Libraries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CatalogueTest {
  private static final Path FOLDERS = Path.of("src/main/java/dev/txhound/instrument/integration");

  @Test
  void eachFolderIsInTheCatalogueOrAStandard() throws IOException {
    try (Stream<Path> all = Files.list(FOLDERS)) {
      assertThat(all.filter(Files::isDirectory).map(folder -> folder.getFileName().toString()))
          .containsExactlyInAnyOrderElementsOf(
              Stream.concat(
                      Stream.of("jdk", "jta"),
                      Catalogue.ENTRIES.stream().map(entry -> entry.name.split("\\.", 2)[0]))
                  .collect(Collectors.toList()));
    }
  }

  @Test
  void aMessageAboutAMissingHookCanQuoteTheRangesOfItsLibrary() {
    Libraries libraries = new Integrations().libraries;
    assertThat(libraries.rangesFor("org.junit.runner.notification.RunNotifier"))
        .matches("JUnit 4 4.12 to [\\d.]+, JUnit Platform 1.8.2 to [\\d.]+");
    assertThat(libraries.rangesFor("java.net.Socket")).isEmpty();
  }
}
