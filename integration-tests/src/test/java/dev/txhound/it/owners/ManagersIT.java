package dev.txhound.it.owners;

import static dev.txhound.it.support.Db.update;
import static dev.txhound.it.support.Run.LEAKED;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.get;
import static dev.txhound.it.support.Steps.inBackground;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Pool;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Steps;
import dev.txhound.it.support.XaPool;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.postgresql.xa.PGXADataSource;

/** JTA without XA, where a closed handle gives nothing back to the pool. */
class ManagersIT {
  @AutoClose private final Remote remote = new Remote();

  @BeforeAll
  static void theLibrariesNeedJava17() throws Exception {
    assumeTrue(Jvm.version() >= 17);
  }

  @Test
  void aTransactionLastsUntilItsManagerEndsItAndBeginsWhereItIsDeclared() throws Exception {
    String url = remote.http();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  Shop shop = new Shop(url);
                  shop.callsAfterTheClose();
                  shop.callsAfterTheCommit();
                  shop.callsAfterResumingElsewhere();
                  shop.callsAfterSharingIt();
                });
    assertThat(run.verdictsByOpener())
        .as(run.err)
        .containsExactlyInAnyOrder(
            NETWORK + " since callsAfterTheClose",
            NETWORK + " since callsAfterResumingElsewhere",
            NETWORK + " since callsAfterSharingIt");
    assertThat(run.findings()).allMatch(finding -> finding.get("count").asInt() == 1);
    assertThat(run.rows("transactions"))
        .hasSize(4)
        .allMatch(row -> row.get("commits").asInt() == 1);
  }

  @Test
  void aPoolThatKnowsNothingOfTheManagerStillLeaks() throws Exception {
    String url = remote.http();
    Run run = Jvm.withAgent().run(() -> new Shop(url).forgetsAConnectionOfItsOwn());
    assertThat(run.verdictsByOpener())
        .containsExactly(LEAKED + " since forgetsAConnectionOfItsOwn");
  }

  /**
   * The entry is the one that the release of the first baselines wrote for this program, which it
   * saw only with XA.
   */
  @Test
  void aBaselineThatNamesTheFirstStatementAsTheOpenerStillCoversTheCall() throws Exception {
    String url = remote.http();
    Jvm jvm = Jvm.withAgent("mode=fail", "baseline=known.txt");
    Path baseline = jvm.folder.resolve("known.txt");
    Files.writeString(
        baseline,
        NETWORK + " " + Shop.class.getName() + ".write -> " + Steps.class.getName() + ".get");
    Run run = jvm.run(() -> new Shop(url, PGXADataSource.class).callsAfterTheClose());
    assertThat(run.onlyFinding(NETWORK).get("known").asBoolean()).isTrue();
    assertThat(Run.txhound("check", "--baseline", baseline.toString(), run.logs().toString()))
        .contains("1 known finding");
  }

  private static final class Shop {
    final TransactionManager manager = com.arjuna.ats.jta.TransactionManager.transactionManager();
    final DataSource pool;
    final String url;

    Shop(String url) throws SQLException {
      this(url, org.postgresql.Driver.class);
    }

    Shop(String url, Class<?> driver) throws SQLException {
      this.url = url;
      this.pool = XaPool.of(manager, driver, Db.Kind.POSTGRESQL.url());
    }

    void write() throws SQLException {
      try (Connection c = pool.getConnection()) {
        update(c);
      }
    }

    void callsAfterTheClose() throws Exception {
      manager.begin();
      write();
      write();
      get(url);
      manager.commit();
    }

    void callsAfterTheCommit() throws Exception {
      manager.begin();
      get(url);
      write();
      manager.commit();
      get(url);
    }

    void callsAfterResumingElsewhere() throws Exception {
      manager.begin();
      write();
      Transaction suspended = manager.suspend();
      Semaphore resumed = new Semaphore(0);
      Semaphore free = new Semaphore(0);
      Future<Void> elsewhere =
          inBackground(
              () -> {
                manager.resume(suspended);
                resumed.release();
                free.acquire();
                get(url);
                manager.commit();
              });
      resumed.acquire();
      Files.writeString(Path.of("this thread no longer holds it"), "");
      free.release();
      elsewhere.get();
    }

    /** As context propagation does. */
    void callsAfterSharingIt() throws Exception {
      manager.begin();
      write();
      Transaction shared = manager.getTransaction();
      inBackground(
              () -> {
                manager.resume(shared);
                write();
                manager.suspend();
              })
          .get();
      get(url);
      manager.commit();
    }

    void forgetsAConnectionOfItsOwn() throws Exception {
      DataSource plain = Pool.TOMCAT.open(Db.Kind.POSTGRESQL.url());
      ((org.apache.tomcat.jdbc.pool.DataSource) plain).setDefaultAutoCommit(false);
      manager.begin();
      try (Connection c = plain.getConnection()) {
        update(c);
      }
      manager.commit();
      get(url);
    }
  }
}
