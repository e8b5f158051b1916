package dev.txhound.watch.work;

import static dev.txhound.fixture.Rig.PAYMENTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.fixture.FakeConnection;
import dev.txhound.fixture.Rig;
import dev.txhound.watch.caller.Request;
import dev.txhound.watch.caller.RequestPart;
import dev.txhound.watch.caller.TestRun;
import dev.txhound.watch.track.Holder;
import org.junit.jupiter.api.Test;

class CoroutinesTest {
  /** Each suspending function of a coroutine has a continuation of its own. */
  private static final class Step {
    final Object coroutine;

    Step(Object coroutine) {
      this.coroutine = coroutine;
    }
  }

  private final Rig rig = new Rig();
  private final Coroutines coroutines = coroutinesBy(step -> ((Step) step).coroutine);
  private final Object paying = new Object();
  private final FakeConnection connection = rig.connection();

  /** Up to its next suspension, inside whatever work has the turn. */
  private Work resume(Object coroutine, Runnable body) {
    Work thread = rig.work;
    Work run = coroutines.resume(thread, new Step(coroutine));
    rig.work = run;
    body.run();
    rig.work = thread;
    coroutines.suspend(run);
    return run;
  }

  private void begin() {
    connection.borrow().setAutoCommit(false).update();
  }

  @Test
  void aTransactionFollowsItsCoroutineFromThreadToThread() {
    resume(paying, this::begin);
    rig.otherWork();
    resume(paying, () -> {});
    rig.otherWork();
    resume(paying, () -> rig.send(PAYMENTS));
    assertThat(rig.found()).containsExactly("network-in-transaction pay.example:443");
  }

  @Test
  void itDoesNotStayBehindForTheThreadOrItsNextCoroutine() {
    Work suspended = resume(paying, this::begin);
    rig.send(PAYMENTS);
    resume(new Object(), () -> rig.send(PAYMENTS));
    assertThat(rig.found()).isEmpty();
    assertThat(connection.transaction().owner()).isSameAs(suspended);
    assertThat(suspended.absence()).isEqualTo(Holder.Absence.COROUTINE_SUSPENDED);
  }

  @Test
  void aCallAfterTheCommitIsClean() {
    resume(paying, this::begin);
    resume(paying, () -> connection.commit().giveBack());
    resume(paying, () -> rig.send(PAYMENTS));
    assertThat(rig.found()).isEmpty();
  }

  @Test
  void itMayGoOnBeforeItsEarlierThreadHasLeftIt() {
    Work earlier = coroutines.resume(rig.work, new Step(paying));
    rig.work = earlier;
    begin();
    Work later = coroutines.resume(new Work(null), new Step(paying));
    coroutines.suspend(earlier);
    assertThat(later.current()).isSameAs(connection.transaction());
    assertThat(later.absence()).isNull();
    assertThat(earlier.current()).isNull();
  }

  @Test
  void itDoesNotTakeBackWhatOtherWorkHasUsedMeanwhile() {
    resume(paying, this::begin);
    Work user = rig.otherWork();
    connection.update();
    rig.otherWork();
    assertThat(resume(paying, () -> {}).current()).isNull();
    assertThat(connection.transaction().owner()).isSameAs(user);
  }

  @Test
  void aHolderWorksForItsOwnRequestAndNotForTheOneThatWokeIt() {
    Request own = rig.serveRequest();
    resume(paying, this::begin);
    rig.serveRequest();
    assertThat(resume(paying, () -> {}).requestPart().request).isSameAs(own);
    assertThat(connection.transaction().request()).isSameAs(own);
  }

  @Test
  void theCoroutineOfARequestIsAwaitedAfterASuspensionThatHeldNothing() {
    Request own = serveIn(paying);
    RequestPart part = resume(paying, () -> {}).requestPart();
    assertThat(part.request).isSameAs(own);
    assertThat(part.isAwaited()).isTrue();
  }

  @Test
  void aChildIsAwaitedOnlyWhileItsParentIsSuspendedForIt() {
    Request own = serveIn(paying);
    Object child = new Object();
    resume(paying, () -> coroutines.start(rig.work, child, false));
    RequestPart part = resume(child, () -> {}).requestPart();
    assertThat(part.request).isSameAs(own);
    assertThat(part.isAwaited()).isFalse();
    resume(paying, () -> coroutines.awaits(rig.work, new Object(), child));
    assertThat(part.isAwaited()).isTrue();
    resume(paying, () -> {});
    assertThat(part.isAwaited()).isFalse();
  }

  @Test
  void aChildThatBeginsInsideItsParentIsNotAwaitedForThat() {
    serveIn(paying);
    Object child = new Object();
    resume(
        paying,
        () -> {
          coroutines.start(rig.work, child, false);
          assertThat(resume(child, () -> {}).requestPart().isAwaited()).isFalse();
        });
  }

  @Test
  void aRequestWaitsForWhatItsThreadRunsOrIsBlockedFor() {
    rig.serveRequest();
    Object child = new Object();
    coroutines.start(rig.work, paying, true);
    resume(paying, () -> coroutines.start(rig.work, child, false));
    assertThat(resume(child, () -> {}).requestPart().isAwaited()).isTrue();
    rig.otherWork();
    assertThat(resume(paying, () -> {}).requestPart().isAwaited()).isTrue();
  }

  private Request serveIn(Object coroutine) {
    Request request = rig.serveRequest();
    RequestPart part = rig.work.requestPart();
    rig.otherWork();
    resume(coroutine, () -> Coroutines.serve(rig.work, part));
    return request;
  }

  @Test
  void itsTestIsCarriedWithoutAHoldUntilThatTestIsOver() {
    TestRun test = new TestRun(null, false);
    rig.work.setTest(test);
    resume(paying, () -> {});
    rig.otherWork();
    assertThat(resume(new Object(), () -> {}).test()).isNull();
    assertThat(resume(paying, () -> {}).test()).isSameAs(test);
    assertThat(resume(paying, test::end).test()).isSameAs(test);
    assertThat(resume(paying, () -> {}).isIdle()).isTrue();
  }

  @Test
  void aThreadThatRunsItInsideItsOwnTransactionWaitsForIt() {
    begin();
    resume(paying, () -> rig.send(PAYMENTS));
    assertThat(rig.found()).containsExactly("network-in-transaction pay.example:443");
    assertThat(connection.transaction().owner()).isSameAs(rig.work);
  }

  @Test
  void aRunThatGoesOnBecauseItsInnerBlockWasQuickStillHoldsWhatThatBlockTookUp() {
    Coroutines all = coroutinesBy(step -> step);
    Object step = new Object();
    Work outer = all.resume(new Work(null), step);
    rig.work = all.resume(new Work(null), step);
    FakeConnection connection = rig.transaction();
    assertThat(outer.current()).isSameAs(connection.transaction());
    assertThat(all.resume(new Work(null), new Object()).current()).isNull();
    all.suspend(rig.work);
    rig.work = outer;
    connection.update();
    all.suspend(outer);
    assertThat(all.resume(new Work(null), step).current()).isSameAs(connection.transaction());
  }

  private Coroutines coroutinesBy(Coroutines.Identity identity) {
    return new Coroutines(identity, "runner", rig.rules.stacks, rig.rules.waits);
  }
}
