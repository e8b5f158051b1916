package dev.txhound.watch.track;

import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.fixture.FakeConnection;
import dev.txhound.fixture.Rig;
import dev.txhound.watch.work.ResumableWork;
import dev.txhound.watch.work.Work;
import java.util.List;
import org.junit.jupiter.api.Test;

class HolderTest {
  private final Rig rig = new Rig();
  private final Work first = rig.work;

  private Work workInside() {
    rig.work = new Work(rig.work);
    return rig.work;
  }

  @Test
  void theWorkThatUsedAConnectionLastHoldsIt() {
    FakeConnection connection = rig.transaction();
    Work second = rig.otherWork();
    assertThat(second.current()).isNull();

    connection.update();
    assertThat(rig.rules.tracker.open()).extracting(Hold::owner).containsExactly(second, second);
    assertThat(first.current()).isNull();

    rig.work = first;
    connection.update();
    assertThat(first.current()).isSameAs(connection.transaction());
    assertThat(second.holdsAny()).isFalse();
  }

  @Test
  void theLatestTransactionComesFirstAndALeaseLast() {
    FakeConnection outer = rig.transaction();
    FakeConnection inner = rig.transaction();
    FakeConnection leased = rig.lease();
    assertThat(first.current()).isSameAs(inner.transaction());
    inner.commit();
    assertThat(first.current()).isSameAs(outer.transaction());
    outer.commit();
    assertThat(first.current()).isSameAs(leased.lease());
  }

  @Test
  void workInsideOtherWorkUsesItsHoldsAndDoesNotTakeThem() {
    FakeConnection connection = rig.transaction();
    Work inner = workInside();
    connection.update();
    assertThat(inner.current()).isSameAs(connection.transaction());
    assertThat(inner.holdsAny()).isFalse();
    assertThat(connection.transaction().owner()).isSameAs(first);
  }

  @Test
  void whatInnerWorkLeavesOpenDoesNotStayBehindOnTheThread() {
    Work request = workInside();
    FakeConnection connection = rig.transaction();
    request.leave(Holder.Absence.REQUEST_ENDED);
    assertThat(connection.transaction().owner()).isSameAs(request);
    assertThat(first.current()).isNull();
    assertThat(new Work(first).current()).isNull();
  }

  @Test
  void anEnclosingTransactionComesBeforeAnInnerLeaseButNotAnInnerTransaction() {
    FakeConnection outer = rig.transaction();
    Work inner = workInside();
    FakeConnection own = rig.lease();
    assertThat(inner.current()).isSameAs(outer.transaction());
    own.setAutoCommit(false);
    assertThat(inner.current()).isSameAs(own.transaction());
  }

  @Test
  void takingOverBringsOnlyWhatTheEarlierRunStillHolds() {
    ResumableWork.Runs runs = new ResumableWork.Runs();
    ResumableWork earlier = new ResumableWork(new Work(null));
    earlier.goOnFrom(runs);
    rig.work = earlier;
    FakeConnection kept = rig.transaction();
    FakeConnection moved = rig.transaction();
    Work other = rig.otherWork();
    moved.update();

    ResumableWork later = new ResumableWork(new Work(null));
    later.goOnFrom(runs);
    assertThat(later.current()).isSameAs(kept.transaction());
    assertThat(kept.lease().owner()).isSameAs(later);
    assertThat(moved.transaction().owner()).isSameAs(other);
    assertThat(earlier.holdsAny()).isFalse();
  }

  @Test
  void onlyOlderHoldsWereHeldBeforeAConnection() {
    FakeConnection older = rig.transaction();
    FakeConnection newer = rig.transaction();
    Holder holder = first;
    assertThat(holder.heldBefore(newer.session)).isSameAs(older.transaction());
    assertThat(holder.heldBefore(older.session)).isNull();
    assertThat(holder.heldBefore(rig.connection().session)).isSameAs(newer.transaction());
  }

  @Test
  void theEnclosingWorksHoldsAreTheOlderOnes() {
    FakeConnection outer = rig.transaction();
    Holder inner = workInside();
    FakeConnection own = rig.transaction();
    assertThat(inner.heldBefore(own.session)).isSameAs(outer.transaction());
    assertThat(inner.heldBefore(outer.session)).isNull();
  }

  @Test
  void ioCostsEveryConnectionThatWaitsForIt() {
    FakeConnection outer = rig.transaction();
    FakeConnection moved = rig.transaction();
    rig.otherWork();
    moved.update();
    rig.work = new Work(first);
    FakeConnection own = rig.lease();

    rig.work.spentInIo(5);
    assertThat(List.<Hold>of(outer.transaction(), outer.lease(), own.lease(), moved.transaction()))
        .extracting(hold -> hold.ioNanos)
        .containsExactly(5L, 5L, 5L, 0L);
  }
}
