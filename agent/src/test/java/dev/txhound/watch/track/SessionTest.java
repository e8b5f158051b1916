package dev.txhound.watch.track;

import static dev.txhound.fixture.FakeConnection.UPDATE;
import static dev.txhound.watch.track.Outcome.COMMIT;
import static dev.txhound.watch.track.Outcome.NEITHER;
import static dev.txhound.watch.track.Outcome.ROLLBACK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.fixture.FakeConnection;
import dev.txhound.fixture.Rig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionTest {
  private final Rig rig = new Rig();
  private final FakeConnection connection = rig.connection();

  private void assertOpen() {
    assertThat(connection.transaction()).isNotNull().isSameAs(rig.work.current());
    assertThat(rig.outcomes()).isEmpty();
  }

  private void assertEnded(Outcome... counted) {
    assertThat(connection.transaction()).isNull();
    assertThat(rig.outcomes()).containsExactly(counted);
  }

  @Test
  void aStatementUnderAutoCommitOpensNothing() {
    connection.update();
    assertEnded();
    assertThat(rig.work.current()).isNull();
  }

  @Test
  void outsideAPoolItBeginsAsTheFirstStatementUnderManualCommitStarts() {
    connection.setAutoCommit(false);
    assertEnded();
    connection.start(UPDATE);
    assertOpen();
  }

  @ParameterizedTest
  @CsvSource({
    "COMMIT, SUCCEEDED, COMMIT",
    "COMMIT, FAILED, ROLLBACK",
    "ROLLBACK, SUCCEEDED, ROLLBACK",
    "ROLLBACK, FAILED, ROLLBACK"
  })
  void aCommitOrRollbackEndsItEvenIfThatFails(Outcome asked, Result result, Outcome counted) {
    connection.setAutoCommit(false).update().end(asked, result);
    assertEnded(counted);
    connection.update();
    assertOpen();
  }

  @ParameterizedTest
  @CsvSource({"BEGIN, COMMIT, COMMIT", "START TRANSACTION, ROLLBACK, ROLLBACK"})
  void sqlTextBeginsAndEndsIt(String begin, String end, Outcome counted) {
    connection.execute(begin).update();
    assertOpen();
    connection.execute(end).update();
    assertEnded(counted);
  }

  @Test
  void oneTextMayHoldAWholeTransaction() {
    connection.execute("BEGIN; " + UPDATE + "; COMMIT");
    assertEnded(COMMIT);
  }

  @Test
  void aBeginThatFailsWasNoTransaction() {
    connection.execute("BEGIN", Result.FAILED);
    assertEnded();
  }

  @Test
  void aStatementThatNeverRanBeganNone() {
    connection.setAutoCommit(false).execute(UPDATE, Result.NEVER_RAN);
    assertEnded();
  }

  @Test
  void aCommitThatTheDriverRefusesUnderAutoCommitEndsNothing() {
    connection.execute("BEGIN").end(COMMIT, Result.FAILED);
    assertOpen();
  }

  @Test
  void itLastsThroughFailedStatementsAndSavepoints() {
    connection.setAutoCommit(false).execute(UPDATE, Result.FAILED);
    Transaction first = connection.transaction();
    connection.execute("SAVEPOINT a").execute("ROLLBACK TO SAVEPOINT a");
    connection.execute("RELEASE SAVEPOINT a");
    assertOpen();
    assertThat(connection.transaction()).isSameAs(first);
  }

  @Test
  void switchingAutoCommitOnCommits() {
    connection.setAutoCommit(false).update().setAutoCommit(false);
    assertOpen();
    connection.setAutoCommit(true);
    assertEnded(COMMIT);
  }

  @Test
  void ddlEndsItOnlyWhereTheDatabaseCommitsOnThat() {
    connection.setAutoCommit(false).execute("CREATE TABLE a (id INT)");
    assertOpen();
    connection.commitsOnDdl = true;
    connection.execute("CREATE TABLE b (id INT)");
    assertEnded(COMMIT);
  }

  @Test
  void aDeadlockEndsItButNotTheLease() {
    connection.borrow().setAutoCommit(false).execute(UPDATE, Result.ROLLED_BACK);
    assertEnded(ROLLBACK);
    assertThat(rig.work.current()).isInstanceOf(Lease.class);
  }

  @Test
  void aLostConnectionEndsItAndTheLease() {
    connection.borrow().setAutoCommit(false).execute(UPDATE, Result.CONNECTION_LOST);
    assertEnded(ROLLBACK);
    assertThat(rig.work.current()).isNull();
  }

  @Test
  void closingTwiceRollsBackOnce() {
    connection.setAutoCommit(false).update();
    connection.session.closed();
    connection.session.closed();
    assertEnded(ROLLBACK);
  }

  @Test
  void aConnectionThatWasCollectedHoldsNothing() {
    connection.setAutoCommit(false).update();
    assertThat(rig.rules.tracker.open()).containsExactly(connection.transaction());
    connection.collected = true;
    assertThat(rig.rules.tracker.open()).isEmpty();
    assertEnded(ROLLBACK);
  }

  @Test
  void theDriversStatusOverrulesTheText() {
    connection.status = Database.Status.OPEN;
    connection.execute("CALL begins()");
    assertOpen();
    connection.status = Database.Status.IDLE;
    connection.execute("CALL commits()");
    assertEnded(COMMIT);
  }

  @Test
  void aStatementThatCommitsAndStaysOpenIsTheFirstOfTheNextTransaction() {
    connection.commitsOnDdl = true;
    connection.setAutoCommit(false).status = Database.Status.OPEN;
    connection.execute("DROP TABLE a");
    assertOpen();
    connection.execute("DROP TABLE b");
    assertThat(rig.outcomes()).containsExactly(COMMIT);
    assertThat(connection.transaction().sql()).containsExactly("DROP TABLE b");
  }

  @Test
  void aTextThatFailsBeforeItsCommitLeavesItOpen() {
    connection.status = Database.Status.FAILED;
    connection.execute("BEGIN; " + UPDATE + "; COMMIT", Result.FAILED);
    assertOpen();
  }

  @ParameterizedTest
  @CsvSource({"FAILED, ROLLBACK", "OPEN, COMMIT"})
  void theCommitOfAFailedTransactionIsARollback(Database.Status beforeCommit, Outcome counted) {
    connection.setAutoCommit(false).status = Database.Status.FAILED;
    connection.execute(UPDATE, Result.FAILED).status = beforeCommit;
    connection.execute("ROLLBACK TO SAVEPOINT a").status = Database.Status.IDLE;
    connection.commit();
    assertEnded(counted);
  }

  @Test
  void aBorrowUnderAutoCommitIsOnlyALease() {
    connection.borrow().update();
    assertEnded();
    assertThat(rig.work.current()).isNotNull().isSameAs(connection.lease());
    connection.giveBack();
    assertThat(rig.work.current()).isNull();
  }

  @Test
  void aBorrowInManualCommitModeOpensOneUntilTheNextCommit() {
    connection.autoCommit = false;
    connection.borrow();
    assertOpen();
    connection.commit();
    assertEnded(COMMIT);
    assertThat(rig.work.current()).isInstanceOf(Lease.class);
  }

  @Test
  void eachSwitchOfABorrowedConnectionOpensOneThoughTheDatabaseIsIdle() {
    connection.status = Database.Status.IDLE;
    connection.borrow().setAutoCommit(false);
    assertOpen();
    connection.rollback().setAutoCommit(false);
    assertEnded(ROLLBACK);
    connection.setAutoCommit(true).setAutoCommit(false);
    assertOpen();
  }

  @Test
  void anIdlePooledConnectionHoldsNothing() {
    connection.session.leaseState.usedByPool();
    connection.setAutoCommit(false).execute("SELECT 1");
    assertEnded();
    assertThat(rig.rules.tracker.open()).isEmpty();
  }

  @Test
  void aReturnBeforeAnyStatementIsNoLeak() {
    connection.borrow().setAutoCommit(false).giveBack();
    assertEnded(NEITHER);
    assertThat(rig.found()).isEmpty();
  }

  @Test
  void oneThatIsLeftOpenInThePoolIsNobodysUntilTheNextBorrow() {
    connection.borrow().setAutoCommit(false).update().giveBack();
    Transaction leaked = connection.transaction();
    connection.execute("SELECT 1");
    assertThat(leaked.hasEnded()).isFalse();
    assertThat(rig.work.current()).isNull();

    Holder next = rig.otherWork();
    connection.borrow();
    assertThat(next.current()).isSameAs(leaked);
  }

  @Test
  void itsSqlHasNoValuesAndNoRepeats() {
    connection.setAutoCommit(false).update().update();
    assertThat(connection.transaction().sql()).containsExactly("UPDATE orders SET status = ?");
  }
}
