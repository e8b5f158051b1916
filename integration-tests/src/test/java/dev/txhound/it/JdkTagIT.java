package dev.txhound.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** CI builds on Java 17, so without the tag a test that needs a later one would never run. */
class JdkTagIT {
  private static final Pattern NEEDS_A_LATER_JAVA =
      Pattern.compile("Jvm\\.version\\(\\) (>=?|==) (1[89]|[2-9]\\d)");

  @Test
  void aClassThatAsksForALaterJavaHasTheTag() throws IOException {
    Map<Path, String> sources = new TreeMap<>();
    try (Stream<Path> files = Files.walk(Path.of("src/test/java"))) {
      for (Path file : files.filter(Files::isRegularFile).toArray(Path[]::new)) {
        sources.put(file, Files.readString(file));
      }
    }
    sources.values().removeIf(source -> !NEEDS_A_LATER_JAVA.matcher(source).find());
    assertThat(sources.keySet())
        .isNotEmpty()
        .filteredOn(file -> !sources.get(file).contains("@Tag(\"jdk\")"))
        .as("classes without the tag jdk")
        .isEmpty();
  }
}
