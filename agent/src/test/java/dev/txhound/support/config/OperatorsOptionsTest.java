package dev.txhound.support.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OperatorsOptionsTest {
  @ParameterizedTest
  @CsvSource({
    "'', 100000000",
    "disk=500 kb, 500000",
    "disk=1.5GB, 1500000000",
    "disk=64Mi, 67108864",
    "disk=2g, 2000000000"
  })
  void sizes(String pairs, long bytes) throws BadOptionException {
    assertThat(Options.readAlone(pairs).diskBytes()).isEqualTo(bytes);
  }

  @ParameterizedTest
  @CsvSource({
    "9464, 127.0.0.1:9464",
    ":9464, 127.0.0.1:9464",
    "0.0.0.0:80, 0.0.0.0:80",
    "[::]:9464, [::]:9464",
    "off, null"
  })
  void addresses(String value, String address) throws BadOptionException {
    assertThat(String.valueOf(Options.readAlone("metrics=" + value).metrics())).isEqualTo(address);
  }

  @ParameterizedTest
  @CsvSource({
    "disk=100, '100MB'",
    "disk=1KB, the least",
    "disk=lots, write a size",
    "metrics=70000, write a port",
    "metrics=host, write a port",
    "records=stdout, 'stderr'"
  })
  void badValues(String pairs, String advice) {
    assertThatThrownBy(() -> Options.readAlone(pairs)).hasMessageContaining(advice);
  }

  @Test
  void eachAttachChangesOnlyWhatItNames(@TempDir Path folder) throws Exception {
    Path config = Files.writeString(folder.resolve("a.properties"), "long=3s");
    String flag = "mode=block,long=2s,deadline=5s,disk=1MB";
    Options first = Options.read(flag, new Properties(), Map.of(), warning -> {});
    Options later =
        Options.read(
            List.of("deadline=off", "mode=report,deadline=9s,config=" + config),
            flag,
            new Properties(),
            Map.of(),
            warning -> {});

    assertThat(later)
        .extracting(Options::mode, Options::longNanos, Options::deadline, Options::diskBytes)
        .containsExactly(Mode.REPORT, 3_000_000_000L, null, 1_000_000L);
    assertThat(later.canReplace(first)).isTrue();
    assertThat(Options.readAlone("io=Gateway#charge").canReplace(first)).isFalse();
  }
}
