package dev.txhound.it.owners;

import dev.txhound.it.support.CommandLine;
import java.util.concurrent.Future;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.XaPool;
import org.junit.jupiter.api.BeforeAll;
import static dev.txhound.it.support.Run.LEAKED;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Pool;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.AutoClose;
import javax.sql.DataSource;
import dev.txhound.it.support.Jvm;
import java.nio.file.Path;
import dev.txhound.it.support.Steps;
import java.sql.SQLException;
import static dev.txhound.it.support.Run.NETWORK;
import java.nio.file.Files;
import dev.txhound.it.support.Db;
import java.sql.Connection;
import static org.assertj.core.api.Assertions.assertThat;
import static dev.txhound.it.support.Db.update;
import static dev.txhound.it.support.Steps.inBackground;
import static dev.txhound.it.support.Steps.get;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.concurrent.Semaphore;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;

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
                });
    assertThat(run.verdictsByOpener())
        .as(run.err)
        .containsExactlyInAnyOrder(NETWORK + " since callsAfterTheClose", NETWORK + " since callsAfterResumingElsewhere");
    assertThat(run.findings()).allMatch(finding -> finding.get("count").asInt() == 1);
    assertThat(run.rows("transactions")).hasSize(3).allMatch(row -> row.get("commits").asInt() == 1);
  }

  @Test
  void aPoolThatKnowsNothingOfTheManagerStillLeaks() throws Exception {
    String url = remote.http();
    Run run = Jvm.withAgent().run(() -> new Shop(url).forgetsAConnectionOfItsOwn());
    assertThat(run.verdictsByOpener()).containsExactly(LEAKED + " since forgetsAConnectionOfItsOwn");
  }

  /** The entry is the one that the release of the first baselines wrote for this program. */
  @Test
  void aBaselineThatNamesTheFirstStatementAsTheOpenerStillCoversTheCall() throws Exception {
    String url = remote.http();
    Jvm jvm = Jvm.withAgent("mode=fail", "baseline=known.txt");
    Path baseline = jvm.folder.resolve("known.txt");
    Files.writeString(baseline, NETWORK + " " + Shop.class.getName() + ".write -> " + Steps.class.getName() + ".get");
    Run run = jvm.run(() -> new Shop(url).callsAfterTheClose());
    assertThat(run.onlyFinding(NETWORK).get("known").asBoolean()).isTrue();
    assertThat(CommandLine.run("check", "--baseline", baseline.toString(), run.logs().toString())).contains("1 known finding");
  }

  private static final class Shop {
    final TransactionManager manager = com.arjuna.ats.jta.TransactionManager.transactionManager();
    final DataSource pool = XaPool.of(manager, org.postgresql.Driver.class, Db.Kind.POSTGRESQL.url());
    final String url;

    Shop(String url) throws SQLException {
      this.url = url;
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

    void forgetsAConnectionOfItsOwn() throws Exception {
      DataSource plain = Pool.TOMCAT.open(Db.Kind.POSTGRESQL.url());
      manager.begin();
      try (Connection c = plain.getConnection()) {
        c.setAutoCommit(false);
        update(c);
      }
      manager.commit();
      get(url);
    }
  }
}
