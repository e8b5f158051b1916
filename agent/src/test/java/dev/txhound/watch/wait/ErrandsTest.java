package dev.txhound.watch.wait;

import static dev.txhound.fixture.Rig.MAIL;
import static dev.txhound.fixture.Rig.PAYMENTS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.fixture.FakeConnection;
import dev.txhound.fixture.Rig;
import dev.txhound.log.field.FindingFields;
import dev.txhound.support.config.Operation;
import dev.txhound.watch.verdict.TimedCall;
import dev.txhound.watch.work.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ErrandsTest {
  private static final String CALL = "network-in-transaction pay.example:443";

  private final Rig rig = new Rig();
  private final FakeConnection connection = rig.transaction();

  private void charge() {
    rig.send(PAYMENTS);
  }

  private Future<?> handOffCharge() {
    Future<?> task = rig.submit();
    rig.run(task, this::charge);
    return task;
  }

  private void waitFor(Object result) {
    rig.await(result);
  }

  @Test
  void aCallIsAFindingOnceTheHolderWaitsForItsTask() {
    Future<?> task = handOffCharge();
    assertThat(rig.found()).isEmpty();
    waitFor(task);
    assertThat(rig.found()).containsExactly(CALL);
    assertThat(rig.methodAt(FindingFields.SITE)).isEqualTo("charge");
    assertThat(rig.methodAt(FindingFields.HANDED_OFF_AT)).isEqualTo("handOffCharge");
    assertThat(rig.methodAt(FindingFields.AWAITED_AT)).isEqualTo("waitFor");
  }

  @Test
  void aCallThatNobodyWaitsForIsNone() throws Exception {
    Future<?> unused = handOffCharge();
    Future<?> computing = rig.submit();
    rig.run(computing, () -> {});
    waitFor(computing);
    rig.inspect();
    connection.commit().giveBack();
    assertThat(rig.found()).isEmpty();
  }

  @Test
  void aWaitAfterTheConnectionIsBackIsNone() {
    Future<?> task = handOffCharge();
    connection.commit().giveBack();
    waitFor(task);
    assertThat(rig.found()).isEmpty();
  }

  @Test
  void aWaitByOtherWorkIsNone() {
    Future<?> task = handOffCharge();
    rig.otherWork();
    waitFor(task);
    assertThat(rig.found()).isEmpty();
  }

  @Test
  void underALeaseItIsTheWarning() {
    connection.commit();
    waitFor(handOffCharge());
    assertThat(rig.found()).containsExactly("io-holding-connection pay.example:443");
  }

  @Test
  void manyTasksAndWaitsCountOnceATransaction() {
    for (int i = 0; i < 3; i++) {
      waitFor(handOffCharge());
    }
    assertThat(rig.onlyFinding().count.total()).isEqualTo(1);
  }

  @Test
  void waitingForAStageIsWaitingForItsSourcesAndNotTheReverse() {
    Object source = new Object();
    Object stage = new Object();
    Object lastStage = new Object();
    rig.rules.wakes.link(stage, handOffCharge());
    rig.rules.wakes.link(stage, source);
    rig.rules.wakes.link(lastStage, stage);
    waitFor(source);
    assertThat(rig.found()).isEmpty();
    waitFor(lastStage);
    assertThat(rig.found()).containsExactly(CALL);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aTaskPassesOnOnlyTheCallsThatItWaitsFor(boolean waits) {
    Future<?> outer = rig.submit();
    rig.run(
        outer,
        () -> {
          Future<?> inner = handOffCharge();
          if (waits) {
            waitFor(inner);
          }
        });
    assertThat(rig.found()).isEmpty();
    waitFor(outer);
    assertThat(rig.found()).isEqualTo(waits ? List.of(CALL) : List.of());
  }

  @Test
  void aLatchStandsOnlyForTheCallsBeforeItsCountDown() {
    Object latch = new Object();
    rig.run(
        rig.submit(),
        () -> {
          charge();
          rig.signal(latch);
          rig.send(MAIL);
        });
    waitFor(latch);
    assertThat(rig.found()).containsExactly(CALL);
  }

  @Test
  void aWaitThatNeverEndsIsFoundByTheInspector() throws Exception {
    Work holder = rig.work;
    Future<?> task = rig.submit();
    rig.work = rig.rules.tasks.start(null, task);
    charge();
    rig.inspect();
    assertThat(rig.found()).isEmpty();
    rig.rules.waits.begin(new Trail(), holder, Way.RESULT, task);
    rig.inspect();
    assertThat(rig.found()).containsExactly(CALL);
  }

  @Test
  void blockModeOnlyRecordsHandedOffWork() {
    rig.configure("mode=block");
    waitFor(handOffCharge());
    assertThat(rig.onlyFinding().blocked.total()).isZero();
  }

  @Test
  void anAllowedMethodCoversWhatItHandsOff() {
    rig.configure("allow=" + getClass().getName() + "#submitAllowed");
    Future<?> task = submitAllowed();
    rig.run(task, this::charge);
    waitFor(task);
    assertThat(rig.found()).isEmpty();
    waitFor(handOffCharge());
    assertThat(rig.found()).containsExactly(CALL);
  }

  private Future<?> submitAllowed() {
    return rig.submit();
  }

  private Future<?> handOffChargeOf(int minutes) {
    Future<?> task = rig.submit();
    rig.run(
        task,
        () -> {
          TimedCall call =
              rig.rules.judge.judge(rig.work.io(rig.rules.judge), Operation.SEND, PAYMENTS);
          call.finish(rig.work, true);
          call.cost().add(MINUTES.toNanos(minutes));
        });
    return task;
  }

  @Test
  void anAwaitedCallsTimeIsChargedOnceAndALaterOnesNotAtAll() {
    List<Future<?>> tasks = new ArrayList<>();
    for (int minutes : new int[] {1, 2, 4}) {
      tasks.add(handOffChargeOf(minutes));
      waitFor(tasks.get(0));
      waitFor(tasks.get(Math.min(1, tasks.size() - 1)));
      if (tasks.size() == 2) {
        assertThat(NANOSECONDS.toMinutes(rig.onlyFinding().ioNanos.total())).isEqualTo(3);
      }
    }
    assertThat(NANOSECONDS.toMinutes(rig.onlyFinding().ioNanos.total())).isEqualTo(3);
  }

  @Test
  void stagesShareTheNoteOfAllTheirSources() {
    Object all = new Object();
    for (int i = 0; i < 100; i++) {
      rig.rules.wakes.link(all, handOffCharge());
    }
    Object stage = new Object();
    rig.rules.wakes.link(stage, all);
    assertThat(rig.rules.notes.behind(stage)).isSameAs(rig.rules.notes.behind(all));
    assertThat(rig.rules.notes.behind(stage).calls).hasSize(1);
  }

  @Test
  void aNoteIsKeptForAsLongAsItsHoldLasts() {
    Future<?> task = handOffCharge();
    rig.rules.notes.sweep(rig.rules.tracker::open);
    assertThat(rig.rules.notes.behind(task).hasIo()).isTrue();
    connection.commit();
    rig.rules.notes.sweep(rig.rules.tracker::open);
    assertThat(rig.rules.notes.behind(task).hasIo()).isFalse();
  }

  @Test
  void aWaitInsideAnInnerTransactionCountsForTheOuterOneThatHandedTheWorkOff() {
    rig.configure("ignore=second-connection");
    rig.transaction();
    Future<?> charge = rig.submit();
    rig.run(charge, () -> rig.send(Rig.PAYMENTS));
    rig.transaction();
    assertThat(rig.found()).isEmpty();
    rig.await(charge);
    assertThat(rig.found()).containsExactly("network-in-transaction pay.example:443");
  }
}
