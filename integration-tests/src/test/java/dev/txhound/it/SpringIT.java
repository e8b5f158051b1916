package dev.txhound.it;

import static dev.txhound.it.support.Run.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.ShortClassPath;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Spring's transaction management, where a proxy opens the transaction. */
@ShortClassPath(ShortClassPath.SPRING)
class SpringIT {
  @AutoClose private final Remote remote = new Remote();

  @BeforeAll
  static void springNeedsJava17() throws Exception {
    assumeTrue(Jvm.version() >= 17);
  }

  @ParameterizedTest
  @Tag("jdk")
  @CsvSource({"true, true, Orders", "false, true, Checkout", "true, false, Orders"})
  void anAnnotatedMethodIsTheSiteAndItsTwoPhaseTwinIsClean(
      boolean classProxy, boolean autoCommit, String opener) throws Exception {
    String url = remote.http();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  SpringShop.Checkout checkout =
                      SpringShop.start(Db.Kind.POSTGRESQL.pool(autoCommit), url, classProxy);
                  checkout.pay();
                  checkout.payInTwoPhases();
                });
    assertThat(run.findings())
        .extracting(finding -> Run.method(finding.get("via")))
        .containsExactlyInAnyOrder("charge", "sendReceipt");
    for (JsonNode finding : run.findings()) {
      String line = classProxy ? ":\\d+" : "";
      assertThat(finding.at("/transaction/site").asText())
          .matches(".*SpringShop\\$" + opener + "\\.pay\\(SpringShop\\.java" + line + "\\)");
    }
    assertThat(run.rows("transactions"))
        .extracting(row -> Run.method(row.get("site")) + " " + row.get("commits"))
        .containsExactlyInAnyOrder("pay 1", "setStatus 2");
  }

  @Test
  void aLazyConnectionHoldsNothingUntilItsFirstStatement() throws Exception {
    String url = remote.http();
    Run run =
        Jvm.withAgent()
            .run(
                () ->
                    SpringShop.start(SpringShop.lazy(Db.Kind.POSTGRESQL.pool(true)), url, true)
                        .pay());
    assertThat(Run.method(run.onlyFinding(NETWORK).get("via"))).isEqualTo("sendReceipt");
  }

  @Test
  void aLazyTransactionBeginsWhereItIsDeclaredAndNotAtItsFirstStatement() throws Exception {
    Run run = Jvm.withAgent().run(() -> declares(SpringShop.lazy(Db.Kind.H2.pool(true))));
    run.assertClean();
    assertThat(run.rows("transactions"))
        .extracting(row -> Run.method(row.get("site")) + " " + row.get("commits"))
        .containsExactly("declares 3");
  }

  private static void declares(DataSource source) {
    TransactionTemplate template =
        new TransactionTemplate(new DataSourceTransactionManager(source));
    for (int i = 0; i < 3; i++) {
      template.executeWithoutResult(status -> queries(source));
    }
  }

  private static void queries(DataSource source) {
    new JdbcTemplate(source).execute("SELECT 1");
  }

  @ParameterizedTest
  @CsvSource({"true, direct", "false, direct", "true, otherPool", "true, samePool"})
  void eachRepeatCountsForItsOwnOpener(boolean autoCommit, String tenants) throws Exception {
    boolean routed = !tenants.equals("direct");
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  DataSource pool = Db.Kind.H2.pool(autoCommit);
                  if (routed) {
                    SpringOpeners.runRouted(
                        pool, tenants.equals("samePool") ? pool : Db.Kind.H2.pool(true));
                  } else {
                    SpringOpeners.run(pool);
                  }
                });

    run.assertClean();
    List<String> each =
        List.of(
            "annotated 3",
            "firstLine 3",
            "secondLine 3",
            "byHand 3",
            "firstCaller 3",
            "secondCaller 3");
    assertThat(run.rows("transactions"))
        .extracting(row -> Run.method(row.get("site")) + " " + row.get("commits"))
        .containsExactlyInAnyOrderElementsOf(each);
    Map<String, Integer> borrows = new HashMap<>();
    for (JsonNode pool : run.records("pool")) {
      pool.get("sites")
          .forEach(
              site ->
                  borrows.merge(
                      Run.method(site.get("site")), site.get("count").asInt(), Integer::sum));
    }
    assertThat(borrows.remove("determineCurrentLookupKey")).isEqualTo(routed ? 18 : null);
    assertThat(borrows.entrySet())
        .extracting(site -> site.getKey() + " " + site.getValue())
        .containsExactlyInAnyOrderElementsOf(each);
  }
}
