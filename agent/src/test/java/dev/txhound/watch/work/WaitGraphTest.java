package dev.txhound.watch.work;

import static dev.txhound.fixture.Rig.MAIL;
import static dev.txhound.fixture.Rig.PAYMENTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.fixture.FakeConnection;
import dev.txhound.fixture.Rig;
import dev.txhound.log.field.FindingFields;
import dev.txhound.support.config.Operation;
import dev.txhound.support.config.Rule;
import dev.txhound.watch.finding.Cause;
import dev.txhound.watch.verdict.IoCost;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WaitGraphTest {
  private static final String CALL = "network-in-transaction pay.example:443";

  /** More than the calls that are told apart, and than the futures that are remembered. */
  private static final int PAST_THE_LIMITS = 16_400;

  private final Rig rig = new Rig();
  private final FakeConnection connection = rig.transaction();

  /** Kept here, since the graph forgets what is collected. */
  private final List<Object> results = new ArrayList<>();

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
    Waits.link(rig.work, stage, handOffCharge());
    Waits.link(rig.work, stage, source);
    Waits.link(rig.work, lastStage, stage);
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
          rig.work.handedOff().signals(latch);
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
    Waits.begin(holder, List.of(task));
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

  /** All of one cause, since a stack walk for each would take seconds. */
  private void deferCharges(int count) {
    Future<?> unused = rig.submit();
    WaitGraph graph = HoldHandOffs.of(connection.transaction()).waits().graph;
    Cause cause =
        new Cause(
                Rule.NETWORK_IN_TRANSACTION,
                connection.transaction(),
                null,
                rig.rules.stacks.capture())
            .call(Operation.SEND, PAYMENTS);
    for (int i = 0; i < count; i++) {
      IoCost cost = IoCost.charged();
      cost.add(1);
      results.add(new Object());
      graph.add(results.get(i), Set.of(graph.defer(cause, cause.site, cost)));
    }
  }

  @Test
  void onlyTheAwaitedCallsTimeIsChargedAndOnlyOnce() {
    deferCharges(3);
    Object stage = new Object();
    Waits.link(rig.work, stage, results.get(0));
    List.of(results.get(0), stage, results.get(1)).forEach(this::waitFor);
    assertThat(rig.onlyFinding().ioNanos.total()).isEqualTo(2);
  }

  @Test
  void pastTheLimitsTheTotalStaysExact() {
    deferCharges(PAST_THE_LIMITS);
    results.forEach(this::waitFor);
    connection.commit();
    assertThat(rig.onlyFinding().ioNanos.total()).isEqualTo(PAST_THE_LIMITS);
    assertThat(rig.problems.all()).isEmpty();
  }

  @Test
  void pastTheLimitsAWaitThatMayHaveBeenMissedIsOwnedUpTo() {
    deferCharges(PAST_THE_LIMITS);
    waitFor(results.get(PAST_THE_LIMITS - 1));
    connection.commit();
    assertThat(rig.problems.count("bound")).isEqualTo(1);
  }

  @Test
  void pastTheLimitsNoWaitMeansNoDoubt() {
    deferCharges(PAST_THE_LIMITS);
    connection.commit();
    assertThat(rig.found()).isEmpty();
    assertThat(rig.problems.all()).isEmpty();
  }

  @Test
  void aNewCallIsStillFoundAfterAnotherHasReachedTheLimits() {
    deferCharges(PAST_THE_LIMITS);
    Future<?> mail = rig.submit();
    rig.run(mail, () -> rig.send(MAIL));
    waitFor(mail);
    assertThat(rig.found()).containsExactly("network-in-transaction mail.example:25");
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
