package dev.txhound.it;

import static dev.txhound.it.support.Db.backends;
import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Db.postgres;
import static dev.txhound.it.support.Db.refused;
import static dev.txhound.it.support.Db.sql;
import static dev.txhound.it.support.Db.update;
import static dev.txhound.it.support.Steps.agentSaysOpen;
import static dev.txhound.it.support.Steps.await;
import static dev.txhound.it.support.Steps.inBackground;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.zaxxer.hikari.HikariDataSource;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Scenario;
import dev.txhound.it.support.ShortClassPath;
import java.io.StringReader;
import java.lang.ref.Reference;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.Statement;
import java.util.concurrent.FutureTask;
import javax.sql.XAConnection;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.postgresql.PGConnection;
import org.postgresql.xa.PGXADataSource;

/** When a transaction is open, and whose it is. Block mode lets a scenario ask at every step. */
@ShortClassPath(ShortClassPath.SQLITE)
class TransactionBoundariesIT {
  private static void check(Scenario scenario) throws Exception {
    assertThat(Jvm.withAgent("mode=block").run(scenario).rows("problems")).isEmpty();
  }

  private static void expect(boolean open, String after) throws Exception {
    assertThat(agentSaysOpen()).as("open after " + after).isEqualTo(open);
  }

  /** PostgreSQL is the judge, and the expectation guards against both being wrong. */
  private static void expectWithServer(boolean open, String after) throws Exception {
    await(() -> (backends("state LIKE 'idle in transaction%'") > 0) == open);
    expect(open, after);
  }

  @ParameterizedTest
  @EnumSource
  void fromFirstStatementToItsEnd(Db.Kind kind) throws Exception {
    check(
        () -> {
          Connection c = kind.connect();
          update(c);
          expect(false, "a statement under auto-commit");
          c.setAutoCommit(false);
          PreparedStatement select = c.prepareStatement("SELECT * FROM orders");
          expect(false, "preparing");
          select.executeQuery().close();
          expect(true, "a select");
          c.rollback(c.setSavepoint());
          expect(true, "a rollback to a savepoint");
          c.commit();
          expect(false, "commit");
          sql(c, "INSERT INTO orders VALUES (" + ProcessHandle.current().pid() + ", 'new')");
          refused(() -> sql(c, "INSERT INTO orders SELECT * FROM orders"));
          expect(true, "a failed statement");
          c.rollback();
          expect(false, "rollback");
          update(c);
          c.setAutoCommit(true);
          expect(false, "switching auto-commit on");
          c.setAutoCommit(false);
          Statement batch = c.createStatement();
          batch.addBatch("DELETE FROM orders WHERE id = 0");
          expect(false, "adding to a batch");
          batch.executeBatch();
          expect(true, "a batch");
          sql(c, "/* done */ commit");
          expect(false, "commit as text");
          update(c);
          c.close();
          expect(false, "close");
        });
  }

  @ParameterizedTest
  @EnumSource
  void aBorrowedConnectionInManualModeIsATransaction(Db.Kind kind) throws Exception {
    check(
        () -> {
          try (HikariDataSource pool = kind.pool(true)) {
            try (Connection c = pool.getConnection()) {
              expect(false, "borrowing under auto-commit");
              c.setAutoCommit(false);
              expect(true, "the switch");
              c.commit();
              c.setAutoCommit(false);
              expect(false, "commit, and a call that switches nothing");
              update(c);
              expect(true, "the next statement");
            }
            expect(false, "returning without a commit");
          }
          try (HikariDataSource pool = kind.pool(false)) {
            pool.setConnectionInitSql("DELETE FROM orders WHERE id = 0");
            pool.setMaximumPoolSize(1);
            try (Connection c = pool.getConnection()) {
              expect(true, "borrowing under manual commit");
              c.setAutoCommit(true);
              expect(false, "switching auto-commit on");
            }
            expect(false, "the pool's switch back");
            pool.getConnection().close();
            expect(false, "an unused lease");
          }
        });
  }

  @ParameterizedTest
  @CsvSource({"POSTGRESQL, true", "H2, false", "HSQLDB, false", "SQLITE, true"})
  void ddlCommitsOnlyWhereTheDatabaseDoes(Db.Kind kind, boolean staysOpen) throws Exception {
    check(
        () -> {
          try (Connection c = kind.connect()) {
            c.setAutoCommit(false);
            update(c);
            sql(c, "CREATE TABLE scratch (id int)");
            expect(staysOpen, "DDL");
          }
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "H2", "SQLITE"})
  void sqlTextBeginsAndEnds(Db.Kind kind) throws Exception {
    check(
        () -> {
          try (Connection c = kind.connect()) {
            sql(c, "begin");
            expect(true, "BEGIN");
            sql(c, "SAVEPOINT s");
            sql(c, "ROLLBACK TO SAVEPOINT s");
            update(c);
            expect(true, "ROLLBACK TO");
            sql(c, "ROLLBACK");
            update(c);
            expect(false, "ROLLBACK");
          }
        });
  }

  @Test
  void followsH2sOwnRules() throws Exception {
    check(
        () -> {
          try (Connection c = Db.Kind.H2.connect()) {
            sql(c, "SET AUTOCOMMIT FALSE");
            update(c);
            sql(c, "CREATE LOCAL TEMPORARY TABLE lines (id int) TRANSACTIONAL");
            expect(true, "DDL that does not commit");
            sql(c, "SET DEFAULT_LOCK_TIMEOUT 500");
            expect(false, "a setting that commits");
            sql(c, "SET AUTOCOMMIT TRUE");
            sql(c, "BEGIN");
            c.setAutoCommit(true);
            expect(false, "auto-commit after BEGIN");
          }
        });
  }

  @Test
  void agreesWithPostgresOnItsSpecialCases() throws Exception {
    check(
        () -> {
          Connection c = postgres();
          sql(c, "CREATE TEMP TABLE once (id int UNIQUE DEFERRABLE INITIALLY DEFERRED)");
          sql(c, "BEGIN; SELECT 1; COMMIT; START TRANSACTION");
          expectWithServer(true, "several commands in one text");
          refused(c::commit);
          expectWithServer(true, "a commit that the driver refused");
          sql(c, "COMMIT AND CHAIN");
          expectWithServer(true, "a chained commit");
          sql(c, "END");
          sql(c, "DO $$ BEGIN PERFORM 1; END $$");
          expectWithServer(false, "a procedural block");
          c.setAutoCommit(false);
          sql(c, "INSERT INTO once VALUES (1), (1)");
          refused(c::commit);
          expectWithServer(false, "a failed commit");
          c.unwrap(PGConnection.class)
              .getCopyAPI()
              .copyIn("COPY once FROM STDIN", new StringReader("1\n"));
          expectWithServer(true, "COPY");
          c.rollback();
          c.getMetaData().getTables(null, null, "orders", null).close();
          expectWithServer(true, "a metadata query");
          c.rollback();
          assertThat(c.isValid(1)).isTrue();
          expectWithServer(false, "validation");
          update(c);
          refused(() -> sql(c, "SELECT pg_terminate_backend(pg_backend_pid())"));
          expectWithServer(false, "a lost connection");
          Connection aborted = postgres();
          aborted.setAutoCommit(false);
          update(aborted);
          aborted.abort(Runnable::run);
          expectWithServer(false, "abort");
        });
  }

  @Test
  void anXaBranchIsATransaction() throws Exception {
    check(
        () -> {
          PGXADataSource source = new PGXADataSource();
          source.setUrl(Db.Kind.POSTGRESQL.url());
          XAConnection xa = source.getXAConnection();
          Connection c = xa.getConnection();
          Xid xid = new BranchId();
          xa.getXAResource().start(xid, XAResource.TMNOFLAGS);
          update(c);
          xa.getXAResource().end(xid, XAResource.TMSUCCESS);
          expectWithServer(true, "the end of the branch's work");
          xa.getXAResource().commit(xid, true);
          expectWithServer(false, "its commit");
        });
  }

  private static final class BranchId implements Xid {
    @Override
    public int getFormatId() {
      return 1;
    }

    @Override
    public byte[] getGlobalTransactionId() {
      return new byte[] {1};
    }

    @Override
    public byte[] getBranchQualifier() {
      return new byte[] {1};
    }
  }

  @Test
  void belongsToTheThreadThatLastUsedTheConnection() throws Exception {
    check(
        () -> {
          try (Connection c = postgres();
              Connection inner = postgres()) {
            c.setAutoCommit(false);
            PreparedStatement select = c.prepareStatement("SELECT 1");
            update(c);
            inTransaction(inner, () -> {});
            expect(true, "the commit of another connection");
            inBackground(() -> expect(false, "nothing, on another thread")).get();
            inBackground(
                    () -> {
                      select.execute();
                      expect(true, "taking it over");
                    })
                .get();
            expect(false, "another thread took it over");
            update(c);
            expect(true, "taking it back");
            inBackground(c::commit).get();
            expect(false, "a commit on another thread");
          }
        });
  }

  @Test
  @Tag("jdk")
  void aConnectionThatWasDroppedAndCollectedHoldsNothing() throws Exception {
    check(
        () -> {
          openAndDrop();
          await(
              () -> {
                System.gc();
                return !agentSaysOpen();
              });
        });
  }

  private static void openAndDrop() throws Exception {
    Connection c = postgres();
    c.setAutoCommit(false);
    update(c);
    try {
      expect(true, "a statement");
    } finally {
      Reference.reachabilityFence(c);
    }
  }

  @Test
  @Tag("jdk")
  void holdsOnAVirtualThread() throws Exception {
    assumeTrue(Jvm.version() >= 21);
    check(
        () -> {
          FutureTask<Void> task =
              new FutureTask<>(
                  () -> {
                    inTransaction(() -> expect(true, "a statement"));
                    expect(false, "commit");
                    return null;
                  });
          Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, task);
          task.get();
        });
  }
}
