package dev.txhound.watch.targets;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is written of the other side of some I/O. */
class TargetsTest {
  @ParameterizedTest
  @CsvSource({
    "/srv/users/ann@example.test/tax.PDF, /srv/**/*.pdf",
    "/srv/ann.smith, /srv/**/*",
    "/srv/a.pdf/ann, /srv/**/*",
    "/ann@example.test/a.csv, /**/*.csv",
    "/srv/../u4711/a.csv, /**/*.csv",
    "/annsmith, /**/*"
  })
  @DisabledOnOs(OS.WINDOWS)
  void aFileShowsItsFirstFolderAndAKnownExtension(String path, String shown) {
    assertThat(new FileTarget(path).shown()).isEqualTo(shown);
  }

  @ParameterizedTest
  @CsvSource({
    "Pay.Example, pay.example",
    "ann:pw@pay.example, pay.example",
    "ann:pw, malformed-host",
    "pay.example/ann, malformed-host",
    "pay.example;pw=x, malformed-host",
    "ann smith, malformed-host",
    "fe80::1%eth0, [fe80::1%eth0]",
    "[::1], [::1]"
  })
  void aHostIsShownOnlyIfItIsOne(String given, String shown) {
    assertThat(new Endpoint(given, null, Endpoint.NO_PORT).shown()).isEqualTo(shown);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aProgramIsNamedOnlyIfItIsInstalledOrPlainlyNamed(@TempDir Path folder) throws IOException {
    for (String name : List.of("make-invoice.sh", "job-4711.sh")) {
      assertThat(Files.createFile(folder.resolve(name)).toFile().setExecutable(true)).isTrue();
    }
    assertThat(
            Stream.of(
                "sh -c pw",
                folder + "/make-invoice.sh",
                folder + "/job-4711.sh",
                "PGPASSWORD=x",
                "annsmith"))
        .map(command -> new Program(command).shown())
        .containsExactly("sh", "make-invoice.sh", "unknown", "unknown", "unknown");
  }
}
