package dev.txhound.it.early;

import static dev.txhound.it.support.Run.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.zaxxer.hikari.HikariDataSource;
import dev.txhound.it.support.Jars;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Classes that were loaded before the agent started are watched like any others. */
@Tag("jdk")
class EarlyClassesIT {
  private static final String AGENT = "-javaagent:" + Jvm.JAR + "=mode=block";

  @TempDir Path folder;
  private Path jar;

  @BeforeEach
  void pack() throws IOException {
    jar =
        Jars.pack(
            folder.resolve("shop.jar"),
            Map.of("Premain-Class", EarlyShop.class.getName()),
            EarlyShop.class);
  }

  private Run run(String method, String... flags) throws Exception {
    String libraries = Jars.of(HikariDataSource.class, org.h2.Driver.class, org.slf4j.Logger.class);
    Jvm jvm =
        Jvm.withoutAgent()
            .flags(flags)
            .variable("TXHOUND_LONG", "10m")
            .classPath(jar + File.pathSeparator + libraries);
    return jvm.await(jvm.startMain(EarlyShop.class, method));
  }

  private void assertOnlyPayIsBlocked(String... flags) throws Exception {
    Run guilty = run("pay", flags);
    assertThat(guilty.out).contains(NETWORK);
    assertThat(guilty.verdictsByOpener()).containsExactly(NETWORK + " since pay");
    assertThat(guilty.rows("pools"))
        .singleElement()
        .satisfies(pool -> assertThat(pool.get("size").asInt()).isEqualTo(10));
    run("ship", flags).assertClean();
  }

  @Test
  void behindAnAgentThatHasUsedThePool() throws Exception {
    assertOnlyPayIsBlocked("-javaagent:" + jar, AGENT);
  }

  @Test
  void underAnAotCache() throws Exception {
    assumeTrue(Jvm.version() >= 25, "the cache that links classes is new in JDK 25");
    Path cache = folder.resolve("shop.aot");
    // The cache holds only for the same modules, and an agent adds this one.
    String modules = "--add-modules=java.instrument";
    Run training = run("ship", modules, "-XX:AOTCacheOutput=" + cache, AGENT);
    assertThat(training.err).contains("txhound: off, because this JVM records an AOT cache");
    assertOnlyPayIsBlocked(modules, "-XX:AOTMode=on", "-XX:AOTCache=" + cache, AGENT);
  }
}
