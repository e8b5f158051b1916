package dev.txhound.it.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import dev.txhound.it.support.Steps;
import dev.txhound.it.support.Suite;
import dev.txhound.it.support.XaPool;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.test.context.ContextConfiguration;
import org.springframework.test.context.jdbc.Sql;
import org.springframework.test.context.transaction.TestTransaction;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.jta.JtaTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Under the transaction that Spring wraps around a test, verdicts are those of production. */
class RolledBackTestsIT {
  @BeforeAll
  static void springNeedsJava17() throws Exception {
    assumeTrue(Jvm.version() >= 17);
  }

  @Configuration
  static class Beans {
    @Bean
    DataSource source() throws SQLException {
      switch (System.getProperty("source")) {
        case "pool":
          return Db.Kind.POSTGRESQL.pool(true);
        case "manual-pool":
          return Db.Kind.POSTGRESQL.pool(false);
        case "lazy":
          return new LazyConnectionDataSourceProxy(Db.Kind.POSTGRESQL.pool(true));
        case "xa":
          return XaPool.of(
              com.arjuna.ats.jta.TransactionManager.transactionManager(),
              org.postgresql.xa.PGXADataSource.class,
              Db.Kind.POSTGRESQL.url());
        default:
          return new DriverManagerDataSource(Db.Kind.H2.url());
      }
    }

    @Bean
    PlatformTransactionManager manager(DataSource source) {
      return System.getProperty("source").equals("xa")
          ? new JtaTransactionManager(com.arjuna.ats.jta.TransactionManager.transactionManager())
          : new DataSourceTransactionManager(source);
    }
  }

  @ContextConfiguration(classes = Beans.class)
  @Transactional
  @Sql("file:setup.sql")
  static class Tests extends UnderSpring {
    @Autowired DataSource source;
    @Autowired PlatformTransactionManager manager;

    void in(int propagation, Scenario work) {
      TransactionTemplate template = new TransactionTemplate(manager);
      template.setPropagationBehavior(propagation);
      template.executeWithoutResult(
          status -> {
            new JdbcTemplate(source).update("UPDATE orders SET status = 'new' WHERE id = 0");
            Shop.unchecked(work);
          });
    }

    void required(Scenario work) {
      in(TransactionDefinition.PROPAGATION_REQUIRED, work);
    }

    static void charge() throws IOException {
      Steps.get(Shop.GATEWAY);
    }

    @Test
    void cleanInTwoPhases() throws Exception {
      required(() -> {});
      charge();
      required(() -> {});
    }

    @Test
    void cleanAfterANewTransaction() throws Exception {
      in(TransactionDefinition.PROPAGATION_REQUIRES_NEW, () -> required(() -> {}));
      charge();
    }

    @Test
    void cleanWhereOnlySupported() {
      in(TransactionDefinition.PROPAGATION_SUPPORTS, Tests::charge);
    }

    @Test
    void cleanInASecondTestTransaction() throws Exception {
      TestTransaction.end();
      TestTransaction.start();
      required(() -> {});
      charge();
    }

    @Test
    void guiltyWhenJoined() {
      required(Tests::charge);
    }

    @Test
    void guiltyAfterAnInnerOneEnded() {
      required(
          () -> {
            required(() -> {});
            charge();
          });
    }

    @Test
    void guiltyInANewTransaction() {
      in(TransactionDefinition.PROPAGATION_REQUIRES_NEW, Tests::charge);
    }

    @Test
    void guiltyOnItsOwnConnection() {
      Shop.pay();
    }

    @Test
    void guiltyOnceTheTestsHasEnded() {
      TestTransaction.end();
      required(Tests::charge);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"pool", "manual-pool", "lazy", "unpooled", "xa"})
  void twoPhaseCodePassesAndFaultyCodeFails(String source) throws Exception {
    Jvm jvm = Jvm.withAgent("mode=fail").flags("-Dsource=" + source);
    Files.writeString(
        jvm.folder.resolve("setup.sql"), "UPDATE orders SET status = 'set up' WHERE id = 0;");
    Run run = Suite.run(jvm, Tests.class);
    assertThat(Suite.failed(run)).hasSize(5).allMatch(test -> test.startsWith("guilty"));
    assertThat(Suite.passed(run)).hasSize(4);
    assertThat(run.verdictsByOpener())
        .containsOnly(Run.NETWORK + " since in", Run.NETWORK + " since sql");
    assertThat(
            run.rows("transactions").stream()
                .filter(row -> Run.method(row.get("site")).equals("in"))
                .mapToInt(row -> row.get("commits").asInt())
                .sum())
        .as("commits of the application")
        .isEqualTo(8);
  }
}
