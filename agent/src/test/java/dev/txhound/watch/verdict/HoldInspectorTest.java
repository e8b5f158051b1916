package dev.txhound.watch.verdict;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.fixture.FakeConnection;
import dev.txhound.fixture.Rig;
import dev.txhound.log.field.FindingFields;
import dev.txhound.watch.caller.Request;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.track.Transaction;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class HoldInspectorTest {
  private static final String LONG = "long-transaction";
  private static final String LEAKED = "leaked-transaction";

  private final Rig rig = new Rig();
  private final FakeConnection connection = rig.connection();

  private void begin() {
    connection.borrow().setAutoCommit(false).update();
  }

  private void beginOnAThreadThatEnds() throws InterruptedException {
    Thread thread =
        new Thread(
            () -> {
              rig.otherWork();
              begin();
            });
    thread.start();
    thread.join();
  }

  private void outlastLong() {
    outlastLong("mode=report");
  }

  /** One millisecond is the least that the option takes. */
  private void outlastLong(String otherOption) {
    rig.configure("long=1ms," + otherOption);
    long start = System.nanoTime();
    while (System.nanoTime() - start <= MILLISECONDS.toNanos(1)) {
      Thread.onSpinWait();
    }
  }

  /** Moves the first sighting back in time, which saves waiting. */
  private void inspectTwiceASecondApart() throws ReflectiveOperationException {
    rig.inspect();
    assertThat(rig.found()).isEmpty();
    HoldFindings notes = HoldFindings.ifAny(connection.transaction());
    if (notes != null && notes.orphanedNanos != null) {
      notes.orphanedNanos -= MILLISECONDS.toNanos(1001);
    }
    rig.inspect();
  }

  private String activity() {
    return rig.onlyFinding().description().text(FindingFields.ACTIVITY);
  }

  @Test
  void aLongTransactionIsReportedOnceWhileItIsStillOpen() throws Exception {
    begin();
    rig.inspect();
    assertThat(rig.found()).isEmpty();

    outlastLong();
    connection.session.enteredDriver();
    rig.inspect();
    assertThat(rig.found()).containsExactly(LONG);
    assertThat(activity()).startsWith("waiting for the database");
    assertThat(rig.methodAt(FindingFields.SITE)).isEqualTo("begin");

    rig.inspect();
    connection.commit();
    assertThat(rig.onlyFinding().count.total()).isEqualTo(1);
  }

  @Test
  void oneThatEndsBetweenTwoInspectionsIsReportedToo() {
    begin();
    outlastLong();
    connection.commit();
    assertThat(rig.found()).containsExactly(LONG);
  }

  @Test
  void onlyTheTimeBeyondTheThresholdIsLostAndOnlyOnce() {
    begin();
    Transaction transaction = connection.transaction();
    long began = -transaction.ageNanos(0);
    rig.rules.holdInspector.inspectEnded(transaction, began + MINUTES.toNanos(60));
    assertThat(rig.found()).isEmpty();
    rig.rules.holdInspector.inspectEnded(transaction, began + MINUTES.toNanos(61));
    rig.rules.holdInspector.inspectEnded(transaction, began + MINUTES.toNanos(63));
    assertThat(rig.onlyFinding().lostNanos()).isEqualTo(MINUTES.toNanos(3));
  }

  @Test
  void aLeaseIsNoLongTransaction() throws Exception {
    connection.borrow();
    outlastLong();
    rig.inspect();
    connection.giveBack();
    assertThat(rig.found()).doesNotContain(LONG);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ignore=long-transaction",
        "allow=dev.txhound.watch.verdict.HoldInspectorTest#begin"
      })
  void aLongTransactionCanBeIgnoredOrAllowed(String option) throws Exception {
    begin();
    outlastLong(option);
    rig.inspect();
    connection.commit();
    assertThat(rig.found()).isEmpty();
  }

  @Test
  void oneThatGoesBackToThePoolOpenIsLeaked() {
    begin();
    connection.giveBack();
    assertThat(rig.found()).containsExactly(LEAKED);
    assertThat(activity()).endsWith("its connection went back to the pool");
  }

  @Test
  void oneThatThePoolRollsBackIsNot() {
    begin();
    connection.giveBack(connection::rollback);
    assertThat(rig.found()).isEmpty();
  }

  @Test
  void oneIsLeakedASecondAfterItsThreadEndedAndIsNotAlsoLong() throws Exception {
    beginOnAThreadThatEnds();
    outlastLong();
    inspectTwiceASecondApart();
    assertThat(activity()).endsWith("its thread has ended");
    connection.session.closed();
    assertThat(rig.found()).containsExactly(LEAKED);
  }

  @Test
  void oneThatOtherWorkTakesUpInTimeIsNot() throws Exception {
    beginOnAThreadThatEnds();
    rig.inspect();
    rig.otherWork();
    connection.update();
    inspectTwiceASecondApart();
    assertThat(rig.found()).isEmpty();
  }

  @Test
  void oneIsLeakedASecondAfterItsRequestEnded() throws Exception {
    begin();
    rig.work.leave(Holder.Absence.REQUEST_ENDED);
    inspectTwiceASecondApart();
    assertThat(rig.found()).containsExactly(LEAKED);
    assertThat(activity()).endsWith("its request has ended");
  }

  @Test
  void aSuspendedRequestLeaksOnlyOnceItHasEnded() throws Exception {
    Request request = rig.serveRequest();
    begin();
    rig.work.leave(Holder.Absence.REQUEST_SUSPENDED);
    inspectTwiceASecondApart();
    assertThat(rig.found()).isEmpty();
    request.end();
    inspectTwiceASecondApart();
    assertThat(rig.found()).containsExactly(LEAKED);
  }

  @ParameterizedTest
  @EnumSource(names = {"TASK_ENDED", "COROUTINE_SUSPENDED"})
  void betweenTwoStepsOneIsNotLeakedButMayBeLong(Holder.Absence absence) throws Exception {
    begin();
    rig.work.leave(absence);
    inspectTwiceASecondApart();
    assertThat(rig.found()).isEmpty();

    outlastLong();
    rig.inspect();
    assertThat(rig.found()).containsExactly(LONG);
    assertThat(activity()).isEqualTo("nothing: " + absence.text);
  }

  @Test
  void ignoringLeaksDoesNotHideALongTransaction() {
    rig.configure("ignore=leaked-transaction");
    FakeConnection connection = rig.transaction();
    connection.giveBack();
    rig.rules.holdInspector.inspectEnded(
        connection.transaction(), System.nanoTime() + TimeUnit.HOURS.toNanos(2));
    assertThat(rig.found()).containsExactly("long-transaction");
  }
}
