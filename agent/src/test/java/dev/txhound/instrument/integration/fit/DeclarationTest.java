package dev.txhound.instrument.integration.fit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.instrument.integration.fit.misfit.MisfitIntegration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DeclarationTest {
  @Test
  void eachKindOfMistakeIsFoundAndNothingElse() throws Exception {
    Declaration misfit = new Declaration(new MisfitIntegration(), List.of("com.zaxxer.hikari."));
    Repository.fetch(Versions.jarsOf(misfit.ranges));
    assertThat(misfit.faults())
        .map(
            fault ->
                fault.replaceAll(
                    "com.zaxxer.hikari.| \\[hook \\d+]| \\(at .*|dev.txhound.*misfit.|lambda\\$|\\$\\d+",
                    ""))
        .containsExactlyInAnyOrder(
            "HikariCP 4.0.3 would be reported to lack pool.PoolEntry.closeConnection(",
            "HikariCP 7.1.0 would be reported to lack pool.PoolEntry.closeConnection(",
            "HikariCP [4.0.3] lacks util.Credentials.getUsername(",
            "HikariCP needs no exception for Gone",
            "HikariCP changes at 5.0.0, which is unchecked",
            "MariaDB 3.4.0 gives [ClosableLock] in place of [ReentrantLock] to org.mariadb.jdbc.Connection.<init>(",
            "No version has \"KikariPool-\"",
            "No version has @HikariConfig",
            "No version has Client",
            "No version has HikariDataSource.address",
            "No version has HikariDataSource.limit",
            "No version has HikariPond",
            "No version has pond.*",
            "No version has pool.PoolEntry.closeConnection(",
            "No version has pool.PoolEntry.getPoolName()",
            "No version has pool.PoolEntry.hikariPool.settings",
            "No version has pool.PoolEntry.lend*",
            "No version has pool.PoolEntry.setFutureEol(",
            "No version has fetch",
            "Fit.reads does not say which class has getAge",
            "MisfitIntegration.hook reads a name that is no constant");
  }

  /** One that has changed would hide the names that it is given. */
  @Test
  void theMethodsThatTakeNamesExist() {
    assertThat(Stream.concat(Folder.REFLECTION.stream(), Folder.PREFIXES.stream()))
        .allSatisfy(
            taker ->
                assertThat(Code.of(taker.substring(0, taker.lastIndexOf('.'))).file.methods())
                    .map(Folder::nameOf)
                    .contains(taker.substring(0, taker.lastIndexOf('/'))));
  }
}
