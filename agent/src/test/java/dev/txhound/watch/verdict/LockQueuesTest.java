package dev.txhound.watch.verdict;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.fixture.FakeConnection;
import dev.txhound.fixture.Rig;
import dev.txhound.log.field.FindingFields;
import dev.txhound.watch.finding.Finding;
import dev.txhound.watch.targets.Endpoint;
import dev.txhound.watch.track.Result;
import dev.txhound.watch.track.Transaction;
import java.lang.ref.WeakReference;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The clock is the test's, and a look comes every 10 ms of it. */
class LockQueuesTest {
  private static final String ORDERS = FakeConnection.UPDATE;
  private static final String ITEMS = "DELETE FROM items";

  private final Rig rig = new Rig();
  private long now = System.nanoTime();

  private void pass(int millis) {
    for (int i = 0; i < millis; i += 10) {
      rig.rules.lockQueues.look(rig.rules.tracker.open(), false, now);
      now += MILLISECONDS.toNanos(10);
    }
  }

  private FakeConnection begin(String... statements) {
    rig.otherWork();
    FakeConnection connection = rig.lease().setAutoCommit(false);
    List.of(statements).forEach(connection::execute);
    return connection;
  }

  private FakeConnection running(String statement, String... earlier) {
    FakeConnection connection = begin(earlier);
    connection.start(statement);
    return connection;
  }

  /** Gives the latest transaction a call that explains all of its time. */
  private Finding call(FakeConnection connection, Endpoint to) {
    rig.send(to);
    Share share = HoldFindings.ifAny(connection.transaction()).shares().iterator().next();
    share.book(share.finding.ioNanos, MINUTES.toNanos(10));
    return share.finding;
  }

  private static void succeed(FakeConnection connection) {
    connection.finish(Result.SUCCEEDED);
  }

  private static String blocking(Finding finding) {
    return finding.blockingCount.total()
        + " for "
        + NANOSECONDS.toMillis(finding.blockingNanos.total());
  }

  private void overrun(Transaction transaction) {
    rig.rules.holdInspector.inspectEnded(transaction, System.nanoTime() + MINUTES.toNanos(61));
  }

  private final FakeConnection holder = begin(ORDERS);
  private final Finding cause = call(holder, Rig.PAYMENTS);

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aStatementThatEndsWithTheHolderHasQueued(boolean autoCommit) {
    FakeConnection victim = begin().setAutoCommit(autoCommit);
    victim.start(ORDERS);
    pass(300);
    holder.commit();
    succeed(victim);
    pass(100);
    assertThat(blocking(cause)).isEqualTo("1 for 300");
  }

  @Test
  void eachInAChainAnswersForItsOwnTurn() {
    FakeConnection first = running(ORDERS);
    Finding ofFirst = call(first, Rig.MAIL);
    FakeConnection second = running(ORDERS);
    pass(2000);
    holder.commit();
    succeed(first);
    pass(700);
    assertThat(HoldFindings.ifAny(second.transaction()).queuedBehind).isNotNull();
    first.commit();
    succeed(second);
    pass(100);
    assertThat(blocking(cause)).isEqualTo("2 for 4000");
    assertThat(blocking(ofFirst)).isEqualTo("0 for 700");
  }

  @Test
  void aSlowCommitHasLetGoAlready() {
    FakeConnection victim = running(ORDERS);
    pass(1000);
    holder.session.enteredDriver();
    succeed(victim);
    pass(300);
    assertThat(blocking(cause)).isEqualTo("1 for 1000");
  }

  @ParameterizedTest
  @ValueSource(ints = {50, 300})
  void aFailureBesideAHolderIsALockTimeoutUnlessItIsQuick(int millis) {
    FakeConnection victim = running(ORDERS);
    pass(millis);
    victim.finish(Result.FAILED);
    pass(100);
    assertThat(blocking(cause)).isEqualTo(millis == 50 ? "0 for 0" : "1 for 300");
  }

  @Test
  void aStatementIsTakenToQueueUntilItEndsAlone() {
    FakeConnection slow = running(ORDERS);
    pass(1010);
    assertThat(blocking(cause)).isEqualTo("1 for 1000");
    succeed(slow);
    pass(100);
    holder.commit();
    pass(100);
    assertThat(blocking(cause)).isEqualTo("0 for 0");
  }

  @Test
  void oneThatOutlastsTheHolderIsAcquittedWhileItRuns() {
    FakeConnection slow = running(ORDERS);
    pass(1000);
    holder.commit();
    pass(300);
    assertThat(blocking(cause)).isEqualTo("0 for 0");
    assertThat(HoldFindings.ifAny(slow.transaction()).queuedBehind).isNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {ITEMS, "SELECT * FROM orders"})
  void anotherTableOrAReadNeverQueues(String statement) {
    FakeConnection slow = running(statement);
    pass(1000);
    holder.commit();
    succeed(slow);
    pass(100);
    assertThat(blocking(cause)).isEqualTo("0 for 0");
  }

  @Test
  void aTransactionThatCameLaterWasNotInTheWay() {
    FakeConnection slow = running(ITEMS);
    pass(1000);
    FakeConnection bystander = begin(ITEMS);
    Finding ofBystander = call(bystander, Rig.MAIL);
    pass(700);
    bystander.commit();
    succeed(slow);
    pass(100);
    assertThat(blocking(ofBystander)).isEqualTo("0 for 0");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 500})
  void aSlowStatementBlocksOneThatBeganLaterButNotItsEqual(int headStart) {
    FakeConnection one = running(ITEMS);
    Finding ofOne = call(one, Rig.MAIL);
    pass(headStart);
    FakeConnection other = running(ITEMS);
    pass(1000);
    one.finish(Result.SUCCEEDED).commit();
    succeed(other);
    pass(100);
    assertThat(blocking(ofOne)).isEqualTo(headStart == 0 ? "0 for 0" : "1 for 1000");
  }

  @Test
  void aReaderHoldsUpAnAlterTable() {
    FakeConnection reader = begin("SELECT * FROM items");
    Finding ofReader = call(reader, Rig.MAIL);
    FakeConnection migration = running("ALTER TABLE items ADD a int");
    pass(1000);
    reader.commit();
    succeed(migration);
    pass(100);
    assertThat(blocking(ofReader)).isEqualTo("1 for 1000");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 12})
  void aVictimStandsUnderTheCauseAndEndsWithTheStatementThatQueued(int earlierStatements) {
    FakeConnection victim = begin();
    for (int i = 0; i < earlierStatements; i++) {
      victim.execute("SELECT column" + i);
    }
    victim.start(ORDERS);
    Transaction queued = victim.transaction();
    pass(400_000);
    holder.commit();
    victim.finish(Result.SUCCEEDED).execute("SELECT later").commit().giveBack();
    victim.borrow();
    pass(100);
    overrun(queued);
    Finding effect =
        rig.findings().stream()
            .filter(one -> one.description().text(FindingFields.RULE).equals("long-transaction"))
            .findFirst()
            .orElseThrow();
    assertThat(effect.description().text(FindingFields.EXPLAINED_BY))
        .isEqualTo(cause.description().text(FindingFields.IDENTITY));
    assertThat(effect.description().texts(FindingFields.SQL))
        .last()
        .isEqualTo("UPDATE orders SET status = ?");
    assertThat(effect.description().has(FindingFields.BORROW_SITE))
        .as("of the next borrower")
        .isFalse();
    assertThat(effect.lostNanos()).isZero();
  }

  @Test
  void aQueueKeepsNoHistoryAlive() {
    FakeConnection ahead = begin(ITEMS);
    WeakReference<Transaction> first = new WeakReference<>(ahead.transaction());
    for (int i = 0; i < 3; i++) {
      FakeConnection next = running(ITEMS);
      pass(600);
      ahead.commit().giveBack();
      succeed(next);
      pass(100);
      ahead = next;
    }
    System.gc();
    assertThat(first.get()).isNull();
    assertThat(HoldFindings.ifAny(ahead.transaction()).ledger().queuedNanos()).isPositive();
  }
}
