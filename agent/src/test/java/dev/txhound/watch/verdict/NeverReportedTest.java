package dev.txhound.watch.verdict;

import static dev.txhound.fixture.Rig.MAIL;
import static dev.txhound.fixture.Rig.PAYMENTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.txhound.fixture.FakeConnection;
import dev.txhound.fixture.Rig;
import dev.txhound.support.config.Operation;
import dev.txhound.watch.targets.FileTarget;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NeverReportedTest {
  private final Rig rig = new Rig();

  @BeforeEach
  void begin() {
    rig.transaction();
  }

  private void read(Object path) {
    rig.io(Operation.OPEN_TO_READ, new FileTarget(path.toString()));
    rig.io(Operation.READ, new FileTarget(path.toString()));
  }

  @Test
  void ofAllThatIsReadOnlyTheApplicationsRegularFileCounts(@TempDir Path folder) throws Exception {
    read(Path.of(System.getProperty("java.home"), "lib", "tzdb.dat"));
    read(Path.of(getClass().getResource("NeverReportedTest.class").toURI()));
    read(folder);
    read(folder.resolve("absent.properties"));
    assertThat(rig.found()).isEmpty();
    read(Files.createFile(folder.resolve("prices.csv")));
    assertThat(rig.found()).singleElement(STRING).matches("file-in-transaction .*\\*\\.csv");
  }

  @Test
  void whatAClassLoaderServesDoesNotCountEvenOverTheNetwork() {
    ClassLoader remote =
        new ClassLoader(null) {
          @Override
          protected URL findResource(String name) {
            rig.send(PAYMENTS);
            return null;
          }
        };
    assertThat(remote.getResource("prices.csv")).isNull();
    assertThat(rig.found()).isEmpty();
    rig.send(PAYMENTS);
    assertThat(rig.found()).containsExactly("network-in-transaction pay.example:443");
  }

  @Test
  void aLogHandlersFileDoesNotCountAndItsNetworkDoes() {
    StreamHandler handler =
        new StreamHandler() {
          @Override
          public synchronized void flush() {
            rig.io(Operation.WRITE, new FileTarget("/var/log/shop.log"));
            rig.send(MAIL);
          }
        };
    handler.flush();
    assertThat(rig.found()).containsExactly("network-in-transaction mail.example:25");
  }

  @Test
  void aDriversOwnIoDoesNotCount() {
    rig.send(MAIL);
    // The rig makes the calls, so all of its jar is the driver from here on.
    rig.rules.neverReported.learnDriver(FakeConnection.class);
    rig.send(PAYMENTS);
    rig.io(Operation.WRITE, new FileTarget("/var/db/shop.db"));
    assertThat(rig.found()).containsExactly("network-in-transaction mail.example:25");
  }
}
