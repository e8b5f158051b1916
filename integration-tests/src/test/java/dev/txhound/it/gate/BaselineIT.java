package dev.txhound.it.gate;

import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.assertBlocked;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.ShortClassPath;
import dev.txhound.it.support.Steps;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A baseline in the hands of the agent, and check on the logs of real JVMs. */
@ShortClassPath
class BaselineIT {
  private static void payWithAReceipt() {
    Shop.inTransaction(() -> URI.create(Shop.GATEWAY).toURL().openStream().close());
  }

  private static Jvm withBaselineOf(Run earlier, String mode) throws Exception {
    Jvm jvm = Jvm.withAgent(mode, "baseline=known.txt");
    // As PowerShell's ">" saves it.
    String text =
        "\uFEFF" + Run.txhound("baseline", earlier.logs().toString()).replace("\n", "\r\n");
    Files.writeString(jvm.folder.resolve("known.txt"), text, UTF_16LE);
    return jvm;
  }

  @Test
  void aKnownFindingIsNeitherBlockedNorFailedAndANewOneIs() throws Exception {
    Run earlier = Jvm.withAgent().run(Shop::pay);

    Run known = withBaselineOf(earlier, "mode=fail").run(Shop::pay);
    assertThat(known.onlyFinding(NETWORK).get("known").asBoolean()).isTrue();
    assertThat(known.err.lines()).singleElement().asString().contains("(violation, known) at");
    withBaselineOf(earlier, "mode=fail").exitingWith(3).run(BaselineIT::payWithAReceipt);

    withBaselineOf(earlier, "mode=block")
        .run(
            () -> {
              Shop.pay();
              assertBlocked(NETWORK, BaselineIT::payWithAReceipt);
            });
  }

  @Test
  void aLineThatCannotBeReadStopsTheJvm() throws Exception {
    Jvm jvm = Jvm.withAgent("baseline=known.txt").exitingWith(2);
    Files.writeString(jvm.folder.resolve("known.txt"), "# fine\n\nnetwork-in-transaction\n");
    assertThat(jvm.run(Shop::pay).err.lines())
        .singleElement()
        .asString()
        .contains("line 3 of the baseline known.txt");
  }

  @Test
  void checkPassesAWholeLogAndNotThatOfAJvmThatWasCutOff() throws Exception {
    assertThat(Run.txhound("check", Jvm.withAgent().run(Shop::payInTwoPhases).logs().toString()))
        .startsWith("No findings");

    Run halted =
        Jvm.withAgent()
            .run(
                () -> {
                  Shop.payInTwoPhases();
                  Steps.await(
                      () -> {
                        try (Stream<Path> logs = Files.list(Path.of("txhound"))) {
                          return Files.readString(logs.findFirst().orElseThrow())
                              .contains("\"transactions\"");
                        }
                      });
                  Runtime.getRuntime().halt(0);
                });
    assertThat(
            Jvm.withoutAgent()
                .exitingWith(2)
                .command(Jvm.tool("java"), "-jar", Jvm.JAR, "check", halted.logs().toString())
                .err)
        .contains("has no end");
  }
}
