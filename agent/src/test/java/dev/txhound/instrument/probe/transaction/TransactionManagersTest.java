package dev.txhound.instrument.probe.transaction;

import static dev.txhound.watch.track.Outcome.COMMIT;
import static dev.txhound.watch.track.Outcome.ROLLBACK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.fixture.FakeConnection;
import dev.txhound.fixture.Rig;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.watch.track.ManagedTransaction;
import dev.txhound.watch.track.Transaction;
import dev.txhound.watch.work.Work;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransactionManagersTest {
  private final Rig rig = new Rig();
  private final TransactionManagers managers = new TransactionManagers(rig.rules);
  private final ThreadContext thread = ThreadContext.current();
  private final Object handle = new Object();

  @AfterEach
  void forgetTheThreadsWork() {
    ThreadContext.forgetAll();
  }

  /** One step through so many layers of managers: each is entered, and then each is left. */
  private void report(int layers, Supplier<Hook.Exit> enter, Object result, Throwable failure)
      throws Exception {
    thread.turnTo(rig.work);
    Hook.Exit exit = null;
    for (int i = 0; i < layers; i++) {
      exit = Hook.both(exit, enter.get());
    }
    if (exit != null) {
      exit.leave(result, failure);
    }
  }

  private void begin(int layers) throws Exception {
    report(layers, () -> managers.begin(thread, null), null, null);
  }

  private void suspend(int layers, Object returned) throws Exception {
    report(layers, () -> managers.suspend(rig.work), returned, null);
  }

  private void resume(int layers, Object given) throws Exception {
    report(layers, () -> managers.resume(thread, given), null, null);
  }

  private void commit(int layers, Object given) throws Exception {
    report(layers, () -> managers.end(rig.work, given, COMMIT), null, null);
  }

  private FakeConnection updateInXaBranch() {
    FakeConnection connection = rig.lease();
    connection.session.leaseState.enlist(rig.work);
    connection.setAutoCommit(false).update().giveBack();
    return connection;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aTransactionMovesToTheWorkThatResumesIt(int layers) throws Exception {
    Work first = rig.work;
    begin(layers);
    FakeConnection connection = updateInXaBranch();
    suspend(layers, handle);
    assertThat(first.isInGlobalTransaction()).isFalse();
    assertThat(first.current()).isNotNull().isSameAs(connection.transaction());

    Work second = rig.otherWork();
    resume(layers, handle);
    assertThat(second.current()).isSameAs(connection.transaction());
    assertThat(first.current()).isNull();

    commit(layers, null);
    assertThat(second.isIdle()).isTrue();
    assertThat(rig.outcomes()).containsExactly(COMMIT);
    assertThat(rig.found()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aNewTransactionEndsWithoutTheOneThatItSuspended(int layers) throws Exception {
    begin(layers);
    FakeConnection outer = updateInXaBranch();
    suspend(layers, handle);
    begin(layers);
    updateInXaBranch();
    commit(layers, null);
    assertThat(rig.outcomes()).containsExactly(COMMIT);
    assertThat(rig.work.current()).isNotNull().isSameAs(outer.transaction());

    resume(layers, handle);
    commit(layers, null);
    assertThat(rig.outcomes()).containsExactly(COMMIT);
    assertThat(rig.rules.tracker.open()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aLeakAtTheEndCountsOnce(int layers) throws Exception {
    begin(layers);
    rig.transaction().giveBack();
    assertThat(rig.found()).isEmpty();
    commit(layers, null);
    assertThat(rig.found()).containsExactly("leaked-transaction");
    assertThat(rig.onlyFinding().count.total()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aNestedResumeWithAnUnknownHandleIsUndoneByOneSuspend(int layers) throws Exception {
    begin(1);
    ManagedTransaction running = rig.work.global();
    resume(layers, new Object());
    assertThat(rig.work.global()).isSameAs(running);
    suspend(layers, new Object());
    assertThat(rig.work.global()).isSameAs(running);
    suspend(layers, handle);
    assertThat(rig.work.isInGlobalTransaction()).isFalse();
  }

  @Test
  void aTransactionFromElsewhereIsTakenUpByItsUnknownHandle() throws Exception {
    resume(1, null);
    assertThat(rig.work.isInGlobalTransaction()).isFalse();
    resume(2, handle);
    rig.transaction().giveBack();
    assertThat(rig.work.current()).isInstanceOf(Transaction.class);
    suspend(2, handle);
    assertThat(rig.work.isInGlobalTransaction()).isFalse();
  }

  @Test
  void otherWorkCanEndItOnlyByItsOwnHandle() throws Exception {
    Work first = rig.work;
    begin(1);
    updateInXaBranch();
    report(1, () -> managers.giveHandle(rig.work), handle, null);
    rig.otherWork();
    commit(1, null);
    commit(1, new Object());
    assertThat(rig.outcomes()).isEmpty();
    commit(1, handle);
    assertThat(rig.outcomes()).containsExactly(COMMIT);
    assertThat(first.isIdle()).isTrue();
  }

  @Test
  void aBeginSuspendOrResumeThatFailsChangesNothing() throws Exception {
    Exception refusal = new IllegalStateException();
    report(2, () -> managers.begin(thread, null), null, refusal);
    report(2, () -> managers.resume(thread, handle), null, refusal);
    assertThat(rig.work.isInGlobalTransaction()).isFalse();
    begin(2);
    report(2, () -> managers.suspend(rig.work), null, refusal);
    assertThat(rig.work.isInGlobalTransaction()).isTrue();
  }

  @Test
  void aCommitThatFailsIsARollback() throws Exception {
    begin(1);
    updateInXaBranch();
    report(2, () -> managers.end(rig.work, null, COMMIT), null, new IllegalStateException());
    assertThat(rig.outcomes()).containsExactly(ROLLBACK);
    assertThat(rig.work.isIdle()).isTrue();
  }

  private void declareOrder() throws Exception {
    managers.beginLocal(rig.work, null, returned -> true).leave(handle, null);
  }

  private Object declareAudit(boolean isNew) throws Exception {
    Object audit = new Object();
    managers.beginLocal(rig.work, null, returned -> isNew).leave(audit, null);
    return audit;
  }

  private void endLocal(Object given) throws Exception {
    report(1, () -> managers.endLocal(rig.work, given, COMMIT), null, null);
  }

  private String siteOfNextTransaction() {
    return rig.transaction().transaction().site().method();
  }

  @Test
  void nestedLocalTransactionsEachBeginWhereTheyWereDeclared() throws Exception {
    declareOrder();
    Object audit = declareAudit(true);
    assertThat(siteOfNextTransaction()).isEqualTo("declareAudit");
    endLocal(audit);
    assertThat(siteOfNextTransaction()).isEqualTo("declareOrder");
  }

  @Test
  void aMethodThatJoinsNeitherBeginsNorEndsOne() throws Exception {
    declareOrder();
    endLocal(declareAudit(false));
    declareAudit(false);
    assertThat(siteOfNextTransaction()).isEqualTo("declareOrder");
  }

  @Test
  void endingTheOuterLocalOneEndsThoseInsideIt() throws Exception {
    declareOrder();
    declareAudit(true);
    endLocal(handle);
    assertThat(siteOfNextTransaction()).isEqualTo("siteOfNextTransaction");
  }

  @Test
  void aLocalManagerThatHasItsConnectionLendsItsSiteToNoOther() throws Exception {
    Hook.Exit beginning = managers.beginLocal(rig.work, null, returned -> true);
    rig.lease().setAutoCommit(false);
    beginning.leave(handle, null);
    assertThat(siteOfNextTransaction()).isEqualTo("siteOfNextTransaction");
  }

  @Test
  void aLocalBeginThatFailsLeavesNothingBehind() throws Exception {
    managers.beginLocal(rig.work, null, returned -> true).leave(null, new IllegalStateException());
    assertThat(rig.work.isIdle()).isTrue();
  }

  @Test
  void aTestsGlobalTransactionCountsOnlyWhileTheApplicationHasJoinedIt() throws Exception {
    Hook.Exit test = managers.wrapTest(rig.work);
    begin(1);
    FakeConnection connection = updateInXaBranch();
    assertThat(rig.work.current()).isNull();

    Hook.Exit joined = managers.join(rig.work);
    connection.borrow().update().giveBack();
    assertThat(rig.work.current()).isNotNull().isSameAs(connection.transaction());
    joined.leave(null, null);
    assertThat(rig.work.current()).isNull();

    suspend(1, handle);
    begin(1);
    FakeConnection separate = updateInXaBranch();
    assertThat(rig.work.current()).isNotNull().isSameAs(separate.transaction());
    separate.commit();
    commit(1, null);
    resume(1, handle);

    connection.rollback();
    commit(1, null);
    test.leave(null, null);
    assertThat(rig.work.isIdle()).isTrue();
    assertThat(rig.found()).doesNotContain("leaked-transaction");
  }
}
