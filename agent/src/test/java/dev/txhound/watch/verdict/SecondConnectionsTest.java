package dev.txhound.watch.verdict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.txhound.fixture.FakeConnection;
import dev.txhound.fixture.Rig;
import dev.txhound.log.field.FindingFields;
import dev.txhound.watch.track.ManagedTransaction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecondConnectionsTest {
  private static final String SECOND = "second-connection";
  private static final String BLOCKING = "mode=block,violations=second-connection";

  private final Rig rig = new Rig();

  private FakeConnection borrowForAudit() {
    return rig.lease();
  }

  @Test
  void aBorrowInATransactionIsOneFindingWithAllThatRunsOnIt() {
    FakeConnection outer = rig.transaction();
    FakeConnection inner = borrowForAudit().setAutoCommit(false).update();
    outer.update();
    inner.commit().giveBack();
    assertThat(rig.found()).containsExactly(SECOND);
    assertThat(rig.methodAt(FindingFields.SITE)).isEqualTo("borrowForAudit");
    assertThat(rig.onlyFinding().offends).isFalse();
  }

  @Test
  void aBorrowUnderALeaseIsOne() {
    rig.lease();
    borrowForAudit();
    assertThat(rig.found()).containsExactly(SECOND);
  }

  @Test
  void oneConnectionAfterAnotherIsNone() {
    rig.transaction().commit().giveBack();
    borrowForAudit().update();
    assertThat(rig.found()).isEmpty();
  }

  @Test
  void aConnectionOfOtherWorkIsNone() {
    rig.transaction();
    rig.otherWork();
    borrowForAudit().update();
    assertThat(rig.found()).isEmpty();
  }

  @Test
  void usingAnUnpooledConnectionCountsOnceForEachTransaction() {
    FakeConnection secondDatabase = rig.connection();
    for (int i = 0; i < 2; i++) {
      FakeConnection outer = rig.transaction();
      secondDatabase.update().update();
      outer.commit().giveBack();
    }
    assertThat(rig.found()).containsExactly(SECOND);
    assertThat(rig.onlyFinding().count.total()).isEqualTo(2);
  }

  @Test
  void twoUnpooledConnectionsWithoutATransactionAreNone() {
    FakeConnection first = rig.connection().update();
    rig.connection().update();
    first.update();
    assertThat(rig.found()).isEmpty();
  }

  @Test
  void aBorrowThatAManagerAnswersWithTheSameConnectionIsNone() {
    rig.work.setGlobal(ManagedTransaction.global(rig.work));
    FakeConnection enlisted = rig.transaction();
    enlisted.giveBack();
    enlisted.borrow().update();
    assertThat(rig.found()).isEmpty();
    borrowForAudit();
    assertThat(rig.found()).containsExactly(SECOND);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ignore=second-connection",
        "allow=dev.txhound.watch.verdict.SecondConnectionsTest#borrowForAudit"
      })
  void itCanBeIgnoredOrAllowed(String option) {
    rig.configure(option);
    rig.transaction();
    borrowForAudit();
    assertThat(rig.found()).isEmpty();
  }

  @Test
  void blockModeLetsTheWarningThrough() {
    rig.configure("mode=block");
    rig.transaction();
    borrowForAudit();
    assertThat(rig.onlyFinding().blocked.total()).isZero();
  }

  @Test
  void asAViolationItIsBlockedBeforeTheBorrow() {
    rig.configure(BLOCKING);
    rig.lease();
    assertThatThrownBy(this::borrowForAudit)
        .isInstanceOf(BlockedCallException.class)
        .hasMessageContaining(SECOND);
    assertThat(rig.onlyFinding().blocked.total()).isEqualTo(1);
    assertThat(rig.rules.tracker.open()).hasSize(1);
  }

  @Test
  void underAManagerItIsOnlyRecordedSinceTheBorrowMayGiveTheSameConnection() {
    rig.configure(BLOCKING);
    rig.work.setGlobal(ManagedTransaction.global(rig.work));
    rig.transaction();
    borrowForAudit();
    assertThat(rig.onlyFinding().blocked.total()).isZero();
  }
}
