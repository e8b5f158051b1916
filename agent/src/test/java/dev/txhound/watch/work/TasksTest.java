package dev.txhound.watch.work;

import static dev.txhound.fixture.Rig.MAIL;
import static dev.txhound.fixture.Rig.PAYMENTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.fixture.FakeConnection;
import dev.txhound.fixture.Rig;
import dev.txhound.watch.caller.Request;
import dev.txhound.watch.caller.TestRun;
import dev.txhound.watch.track.Holder;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class TasksTest {
  private static final class Chore implements Runnable {
    @Override
    public void run() {}
  }

  private final Rig rig = new Rig();
  private final Tasks tasks = rig.rules.tasks;
  private final Runnable shared = new Chore();

  private Work run(Object task) {
    return rig.run(task, () -> {});
  }

  private void submitAgain(Object task) {
    tasks.handOff(rig.work, task, false);
  }

  private TestRun beginTest() {
    rig.work.setTest(new TestRun(null, false));
    return rig.work.test();
  }

  @Test
  void aTaskWorksForTheRequestTestAndHoldThatHandedItOff() {
    Request request = rig.serveRequest();
    TestRun test = beginTest();
    FakeConnection connection = rig.transaction();
    Work run = run(rig.submit());
    assertThat(run.requestPart().request).isSameAs(request);
    assertThat(run.test()).isSameAs(test);
    assertThat(run.errand().site().hold()).isSameAs(connection.transaction());
    assertThat(connection.transaction().owner()).isSameAs(rig.work);
  }

  @Test
  void soDoesATaskThatItHandsOffInTurn() {
    Request request = rig.serveRequest();
    FakeConnection connection = rig.transaction();
    rig.work = tasks.start(null, rig.submit());
    Work run = run(rig.submit());
    assertThat(run.requestPart().request).isSameAs(request);
    assertThat(run.errand().site().hold()).isSameAs(connection.transaction());
  }

  @Test
  void aTaskOfIdleWorkIsNotRemembered() {
    Future<?> task = rig.submit();
    assertThat(tasks.isHandedOff(task)).isFalse();
    assertThat(run(task).isIdle()).isTrue();
  }

  @Test
  void aTaskThatRunsAfterTheCommitIsUnderNoHold() {
    FakeConnection connection = rig.transaction();
    Future<?> task = rig.submit();
    connection.commit().giveBack();
    assertThat(run(task).isUnderHold()).isFalse();
  }

  @Test
  void aTaskIsForgottenOnceItHasRun() {
    rig.serveRequest();
    submitAgain(shared);
    assertThat(run(shared).requestPart()).isNotNull();
    assertThat(run(shared).requestPart()).isNull();
  }

  @Test
  void aTaskThatHandsItselfOffKeepsItsRequest() {
    Request request = rig.serveRequest();
    submitAgain(shared);
    rig.run(
        shared,
        () -> {
          tasks.mayRunAgain(rig.work, shared);
          submitAgain(shared);
        });
    assertThat(run(shared).requestPart().request).isSameAs(request);
  }

  @Test
  void aFutureBelongsToItsMakerWhoeverSubmitsIt() {
    Request maker = rig.serveRequest();
    TestRun makersTest = beginTest();
    FakeConnection makers = rig.transaction();
    Future<?> stage = rig.submit();

    rig.serveRequest();
    beginTest();
    rig.transaction();
    submitAgain(stage);

    Work run = run(stage);
    assertThat(run.requestPart().request).isSameAs(maker);
    assertThat(run.test()).isSameAs(makersTest);
    assertThat(run.errand().site().hold()).isSameAs(makers.transaction());
  }

  @Test
  void nobodysFutureDoesNotWorkForTheRequestThatHappensToRunIt() {
    Future<?> nobodys = rig.submit();
    Request request = rig.serveRequest();
    beginTest();
    Work run = tasks.start(rig.work, nobodys);
    assertThat(run.requestPart()).isNull();
    assertThat(run.test()).isNull();
    assertThat(tasks.start(rig.work, shared).requestPart().request).isSameAs(request);
  }

  @Test
  void aRunnableThatTwoCallersHaveQueuedWorksForNeither() {
    for (int i = 0; i < 2; i++) {
      rig.serveRequest();
      beginTest();
      submitAgain(shared);
    }
    Work run = run(shared);
    assertThat(run.requestPart()).isNull();
    assertThat(run.test()).isNull();
  }

  @Test
  void aRunnableThatOneRequestHasQueuedTwiceWorksForItTwice() {
    Request request = rig.serveRequest();
    submitAgain(shared);
    submitAgain(shared);
    assertThat(List.of(run(shared), run(shared)))
        .extracting(run -> run.requestPart().request)
        .containsExactly(request, request);
  }

  @Test
  void aRunnableGoesToTheNextRequestOnceTheFirstHasEnded() {
    Request first = rig.serveRequest();
    submitAgain(shared);
    first.end();
    Request second = rig.serveRequest();
    submitAgain(shared);
    assertThat(run(shared).requestPart().request).isSameAs(second);
  }

  @Test
  void servicesThatATestStartsDoNotWorkForIt() {
    beginTest();
    rig.work.setStartsServices(true);
    assertThat(run(rig.submit()).test()).isNull();
  }

  @Test
  void aThreadThatTheApplicationStartsIsHandedOff() {
    FakeConnection connection = rig.transaction();
    Thread thread = new Thread(shared);
    tasks.startThread(rig.work, thread);
    assertThat(run(thread).errand().site().hold()).isSameAs(connection.transaction());
  }

  @Test
  void aThreadThatALibraryStartsIsAPoolsOwn() {
    rig.transaction();
    Thread thread = new Thread(shared);
    rig.startPoolThread(thread);
    assertThat(run(thread).errand()).isNull();
  }

  @Test
  void holdsStayWithAnEndedTaskUntilOtherWorkUsesThem() {
    FakeConnection connection = rig.connection();
    Work ended = rig.run(rig.submit(), () -> connection.borrow().setAutoCommit(false).update());
    assertThat(ended.absence()).isEqualTo(Holder.Absence.TASK_ENDED);
    assertThat(connection.transaction().owner()).isSameAs(ended);

    rig.run(rig.submit(), () -> rig.send(MAIL));
    rig.send(MAIL);
    assertThat(rig.found()).isEmpty();

    rig.run(
        rig.submit(),
        () -> {
          connection.update();
          rig.send(PAYMENTS);
        });
    assertThat(rig.found()).containsExactly("network-in-transaction pay.example:443");
  }

  @Test
  void aThirdRequestThatQueuesASharedTaskDoesNotEndTheDoubt() {
    Runnable shared = () -> {};
    for (int i = 0; i < 3; i++) {
      rig.serveRequest();
      rig.rules.tasks.handOff(rig.work, shared, false);
    }
    assertThat(rig.run(shared, () -> {}).requestPart()).isNull();
  }

  @Test
  void aTransactionThatAnInlineTaskOpensOnItsCallersConnectionIsTheCallers() {
    FakeConnection connection = rig.connection().setAutoCommit(false);
    connection.borrow().commit();
    Work caller = rig.work;
    rig.work = rig.rules.tasks.start(caller, rig.submit());
    connection.update();
    rig.rules.tasks.end(rig.work);
    assertThat(connection.transaction().owner()).isSameAs(caller);
  }
}
