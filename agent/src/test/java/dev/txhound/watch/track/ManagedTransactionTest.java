package dev.txhound.watch.track;

import static dev.txhound.watch.track.Outcome.COMMIT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.analysis.stack.CallingLines;
import dev.txhound.fixture.FakeConnection;
import dev.txhound.fixture.Rig;
import dev.txhound.log.field.FindingFields;
import dev.txhound.support.Site;
import dev.txhound.watch.work.Work;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ManagedTransactionTest {
  private static final String AUDIT = "com.shop.Audit.write(Audit.java:7)";

  private final Rig rig = new Rig();
  private final FakeConnection connection = rig.connection();
  private final List<Transaction> leaks = new ArrayList<>();

  private ManagedTransaction declareGlobal() {
    rig.work.setGlobal(ManagedTransaction.global(rig.work));
    rig.work.global().begun(rig.rules.tracker.openers.ofBeginning(null));
    return rig.work.global();
  }

  private void declareLocal() {
    rig.work.setLocal(ManagedTransaction.local(null, null));
    rig.work.local().begun(rig.rules.tracker.openers.ofBeginning(null));
  }

  private void updateAndCloseHandle() {
    connection.borrow().setAutoCommit(false).update().giveBack();
  }

  private FakeConnection updateInXaBranch() {
    connection.borrow().session.leaseState.enlist(rig.work);
    return connection.setAutoCommit(false).update();
  }

  @Test
  void aGlobalOneGoesOnAfterItsHandleIsClosed() {
    declareGlobal();
    updateAndCloseHandle();
    assertThat(rig.work.current()).isInstanceOf(Transaction.class);
    assertThat(connection.lease()).isNotNull();
    assertThat(rig.found()).isEmpty();
  }

  @Test
  void aLocalOneDoesNotOutliveItsHandle() {
    declareLocal();
    updateAndCloseHandle();
    assertThat(rig.work.current()).isNull();
    assertThat(rig.found()).containsExactly("leaked-transaction");
  }

  @Test
  void theManagersCommitEndsItAndTheLease() {
    ManagedTransaction global = declareGlobal();
    updateAndCloseHandle();
    connection.commit();
    global.end(COMMIT, leaks::add);
    assertThat(leaks).isEmpty();
    assertThat(rig.outcomes()).containsExactly(COMMIT);
    assertThat(rig.rules.tracker.open()).isEmpty();
  }

  @Test
  void oneThatIsStillOpenAtTheManagersEndIsALeak() {
    ManagedTransaction global = declareGlobal();
    updateAndCloseHandle();
    global.end(COMMIT, leaks::add);
    assertThat(leaks).containsExactly(connection.transaction());
    assertThat(connection.lease()).isNull();
    assertThat(rig.work.current()).isNull();
  }

  @Test
  void oneThatThePoolLentToOthersMeanwhileIsALeak() {
    ManagedTransaction global = declareGlobal();
    updateAndCloseHandle();
    rig.otherWork();
    connection.borrow();
    global.end(COMMIT, leaks::add);
    assertThat(leaks).containsExactly(connection.transaction());
    assertThat(connection.lease().owner()).isSameAs(rig.work);
  }

  @Test
  void oneThatTheApplicationStillHasAHandleOnIsNoLeak() {
    ManagedTransaction global = declareGlobal();
    connection.borrow().setAutoCommit(false).update();
    global.end(COMMIT, leaks::add);
    assertThat(leaks).isEmpty();
    assertThat(rig.work.current()).isInstanceOf(Transaction.class);
  }

  @ParameterizedTest
  @EnumSource(names = {"COMMIT", "ROLLBACK"})
  void anXaBranchEndsWithItsManagerThoughTheConnectionShowsNothing(Outcome outcome) {
    ManagedTransaction global = declareGlobal();
    updateInXaBranch().giveBack();
    assertThat(rig.work.current()).isInstanceOf(Transaction.class);
    global.end(outcome, leaks::add);
    assertThat(leaks).isEmpty();
    assertThat(rig.outcomes()).containsExactly(outcome);
    assertThat(rig.rules.tracker.open()).isEmpty();
  }

  @Test
  void anXaBranchThatTheDriverKnowsToBeOpenIsALeak() {
    ManagedTransaction global = declareGlobal();
    updateInXaBranch().giveBack();
    connection.status = Database.Status.OPEN;
    global.end(COMMIT, leaks::add);
    assertThat(leaks).containsExactly(connection.transaction());
  }

  @Test
  void anotherHandleGoesOnWithTheSameTransactionAndLease() {
    declareGlobal();
    updateAndCloseHandle();
    List<Hold> before = rig.rules.tracker.open();
    Lease lease = connection.lease();
    connection.borrow().update();
    assertThat(rig.rules.tracker.open()).hasSize(2).isEqualTo(before);
    connection.commit();
    assertThat(rig.work.current()).isSameAs(lease);
  }

  @Test
  void resumingItOnOtherWorkTakesItsConnectionsThere() {
    Holder first = rig.work;
    ManagedTransaction global = declareGlobal();
    updateAndCloseHandle();
    first.setGlobal(null);
    global.suspendedBy(first);
    Holder second = rig.otherWork();
    assertThat(second.current()).isNull();
    global.resumedBy(second);
    assertThat(rig.rules.tracker.open()).extracting(Hold::owner).containsExactly(second, second);
    assertThat(first.current()).isNull();
  }

  @Test
  void resumingItLeavesAloneAConnectionThatOthersHaveByNow() {
    Holder first = rig.work;
    ManagedTransaction global = declareGlobal();
    updateAndCloseHandle();
    connection.rollback();
    Holder borrower = rig.otherWork();
    connection.borrow();
    global.resumedBy(first);
    assertThat(connection.lease().owner()).isSameAs(borrower);
  }

  @Test
  void aGlobalOneBeginsWhereItWasDeclaredOnEachConnection() {
    declareGlobal();
    assertThat(List.of(rig.transaction(), rig.transaction()))
        .extracting(each -> each.transaction().site().method())
        .containsExactly("declareGlobal", "declareGlobal");
  }

  @Test
  void aLocalOneBeginsWhereItWasDeclaredOnItsOneConnection() {
    declareLocal();
    assertThat(List.of(rig.transaction(), rig.transaction()))
        .extracting(each -> each.transaction().site().method())
        .containsExactly("declareLocal", "aLocalOneBeginsWhereItWasDeclaredOnItsOneConnection");
  }

  @Test
  void theApplicationsOwnJdbcCallIsNotTheLocalManagers() {
    declareLocal();
    rig.work.line.announce(CallingLines.numberOf(Site.parse(AUDIT)), CallingLine.JDBC, null);
    rig.work.line.setRunning(true);
    assertThat(rig.transaction().transaction().site()).hasToString(AUDIT);
  }

  @Test
  void afterTheManagersEndATransactionIsOnItsOwn() {
    declareGlobal().end(COMMIT, leaks::add);
    updateAndCloseHandle();
    assertThat(rig.found()).containsExactly("leaked-transaction");
    assertThat(rig.methodAt(FindingFields.TRANSACTION_SITE)).isEqualTo("updateAndCloseHandle");
  }

  private FakeConnection enlistedIn(ManagedTransaction managed) {
    rig.work.setGlobal(managed);
    FakeConnection connection = rig.lease();
    connection.session.leaseState.enlist(rig.work);
    return connection.setAutoCommit(false).update();
  }

  @Test
  void aBranchThatTheDriverCallsIdleAtTheManagersEndIsNoLeak() {
    ManagedTransaction managed = ManagedTransaction.global(rig.work);
    FakeConnection connection = enlistedIn(managed);
    connection.giveBack();
    connection.status = Database.Status.IDLE;
    managed.end(Outcome.COMMIT, rig.rules.holdInspector::inspectReturned);
    assertThat(connection.lease()).isNull();
    assertThat(rig.found()).isEmpty();
  }

  @Test
  void aHandleThatIsClosedAfterTheManagersEndGoesBackToThePool() {
    ManagedTransaction managed = ManagedTransaction.global(rig.work);
    FakeConnection connection = enlistedIn(managed);
    connection.status = Database.Status.OPEN;
    managed.end(Outcome.COMMIT, rig.rules.holdInspector::inspectReturned);
    connection.giveBack();
    rig.send(Rig.PAYMENTS);
    assertThat(rig.found()).containsExactly("leaked-transaction");
  }

  @Test
  void theApplicationsOwnTransactionIsNoPartOfTheManagers() {
    rig.work.setGlobal(ManagedTransaction.global(rig.work));
    FakeConnection connection = rig.lease();
    rig.work.line.announce(CallingLines.numberOf(Site.parse(AUDIT)), CallingLine.COMMIT_MODE, null);
    rig.work.line.setRunning(true);
    connection.setAutoCommit(false).update().giveBack();
    assertThat(rig.found()).containsExactly("leaked-transaction");
  }

  @Test
  void workThatSharesItAndEndsLeavesItWithTheWorkThatBeganIt() {
    Work first = rig.work;
    ManagedTransaction global = declareGlobal();
    updateAndCloseHandle();
    Holder second = rig.otherWork();
    global.resumedBy(second);
    second.setGlobal(global);
    connection.update();
    global.suspendedBy(second);
    second.leave(Holder.Absence.REQUEST_ENDED);
    assertThat(first.current()).isSameAs(connection.transaction());
    assertThat(connection.transaction().sharedBy()).isSameAs(first);
  }
}
