package dev.txhound.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.library.Libraries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CatalogueTest {
  private static final Path FOLDERS = Path.of("src/main/java/dev/txhound/integration");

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
  void eachTestedVersionIsADependencyOrInTheDocs() throws IOException {
    // Some come only with another dependency.
    String tested =
        Files.readString(Path.of("../integration-tests/pom.xml"))
            + Files.readString(Path.of("../docs/support.md"))
            + Files.readString(Path.of("../docs/gate.md"));
    Libraries libraries = AllLibraries.described();
    List<String> versions =
        Catalogue.ENTRIES.stream()
            .flatMap(entry -> libraries.testedVersionsOf(entry.packages.get(0)).stream())
            .collect(Collectors.toList());
    assertThat(versions)
        .isNotEmpty()
        .allSatisfy(version -> assertThat(tested).containsAnyOf(">" + version, " " + version));
  }
}
