package dev.txhound.watch.verdict;

import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.fixture.FakeConnection;
import dev.txhound.fixture.Rig;
import dev.txhound.log.field.FindingFields;
import dev.txhound.support.config.Rule;
import dev.txhound.watch.finding.Cause;
import dev.txhound.watch.finding.Finding;
import dev.txhound.watch.track.Hold;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Times are in minutes, beside which the test's own time is nothing. Long is 60 of them. */
class HoldLedgerTest {
  private final Rig rig = new Rig();

  private HoldFindings notesOf(Hold hold) {
    return rig.rules.judge.ioOf(hold).notes;
  }

  private Cause causeOf(Rule rule, Hold hold) {
    return Cause.ofState(rule, hold, rig.rules.stacks.onlyAt(hold.site()));
  }

  private void spend(Hold hold, Rule rule, int minutes) {
    Share share = notesOf(hold).count(causeOf(rule, hold));
    share.book(share.finding.ioNanos, MINUTES.toNanos(minutes));
    notesOf(hold).ledger().settle();
  }

  private Hold longTransaction(int overrunMinutes) {
    rig.otherWork();
    Hold hold = rig.transaction().transaction();
    notesOf(hold).ledger().overstays(causeOf(Rule.LONG_TRANSACTION, hold));
    notesOf(hold).ledger().overruns(MINUTES.toNanos(overrunMinutes));
    return hold;
  }

  private void queue(Hold victim, Hold holder, int minutes) {
    notesOf(holder).ledger().blocks(notesOf(victim).ledger(), 1, MINUTES.toNanos(minutes));
  }

  private void endAfter(Hold hold, int minutes) {
    rig.rules.holdInspector.inspectEnded(hold, System.nanoTime() + MINUTES.toNanos(minutes));
  }

  /** Each with the minutes that it loses, and the rule that it stands under. */
  private List<String> found() {
    return rig.findings().stream().map(HoldLedgerTest::describe).collect(toList());
  }

  private static String describe(Finding finding) {
    String under = finding.description().text(FindingFields.EXPLAINED_BY).replaceFirst(" .*", "");
    return finding.description().text(FindingFields.RULE)
        + " "
        + NANOSECONDS.toMinutes(finding.lostNanos())
        + (under.isEmpty() ? "" : " under " + under);
  }

  @Test
  void aLongTransactionMovesToWhatExplainsMostOfIt() {
    Hold hold = longTransaction(100);
    assertThat(found()).containsExactly("long-transaction 100");
    spend(hold, Rule.WAIT_IN_TRANSACTION, 30);
    assertThat(found())
        .containsExactlyInAnyOrder(
            "wait-in-transaction 30", "long-transaction 70 under wait-in-transaction");
    spend(hold, Rule.NETWORK_IN_TRANSACTION, 90);
    assertThat(found())
        .containsExactlyInAnyOrder(
            "wait-in-transaction 30",
            "network-in-transaction 90",
            "long-transaction 0 under network-in-transaction");
  }

  @Test
  void aLeakExplainsItsLength() {
    Hold hold = longTransaction(100);
    notesOf(hold).ledger().leaks(causeOf(Rule.LEAKED_TRANSACTION, hold));
    assertThat(found())
        .contains("leaked-transaction 0")
        .anyMatch(one -> one.endsWith("under leaked-transaction"))
        .hasSize(2);
  }

  @Test
  void victimsThatHaveEndedFollowTheHoldersExplanation() {
    Hold holder = longTransaction(10);
    Hold victim = longTransaction(20);
    queue(victim, holder, 30);
    victim.session.closed();
    assertThat(found())
        .containsExactlyInAnyOrder(
            "long-transaction 40", "long-transaction 0 under long-transaction");
    spend(holder, Rule.NETWORK_IN_TRANSACTION, 50);
    assertThat(found())
        .containsExactlyInAnyOrder(
            "network-in-transaction 80", "long-transaction 0 under network-in-transaction");
  }

  @Test
  void aVictimPassesItsOwnVictimsOn() {
    Hold holder = longTransaction(0);
    Hold middle = longTransaction(0);
    spend(holder, Rule.NETWORK_IN_TRANSACTION, 50);
    queue(longTransaction(5), middle, 20);
    queue(middle, holder, 30);
    assertThat(found())
        .containsExactlyInAnyOrder(
            "network-in-transaction 100", "long-transaction 0 under network-in-transaction");
  }

  @Test
  void aDeadlockKeepsOneEntry() {
    Hold one = longTransaction(10);
    Hold other = longTransaction(10);
    queue(one, other, 30);
    queue(other, one, 30);
    assertThat(found())
        .containsExactlyInAnyOrder(
            "long-transaction 60", "long-transaction 0 under long-transaction");
  }

  @Test
  void aLeaseIsHeldOnlyPastTheThresholdAndKeepsItsPool() {
    Hold lease = rig.connection().borrowFromPool().lease();
    endAfter(lease, 59);
    assertThat(found()).isEmpty();
    lease.session.closed();
    endAfter(lease, 70);
    assertThat(found()).containsExactly("held-connection 70");
    assertThat(rig.onlyFinding().description().has(FindingFields.BORROW_SITE)).isTrue();
  }

  @Test
  void aLeaseThatIsBusyOrAPoolsOwnIsNotHeld() {
    FakeConnection busy = rig.connection().borrowFromPool();
    busy.session.enteredDriver();
    endAfter(busy.lease(), 70);
    rig.otherWork();
    endAfter(rig.lease().lease(), 70);
    assertThat(found()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"ignore=held-connection", "allow=*HoldLedgerTest#*"})
  void aHeldConnectionCanBeIgnoredOrAllowed(String option) {
    rig.configure(option);
    endAfter(rig.connection().borrowFromPool().lease(), 70);
    assertThat(found()).isEmpty();
  }

  @Test
  void aCallExplainsTheIdleTimeThatItFills() {
    Hold lease = rig.connection().borrowFromPool().lease();
    spend(lease, Rule.IO_HOLDING_CONNECTION, 60);
    endAfter(lease, 70);
    assertThat(found())
        .containsExactlyInAnyOrder(
            "io-holding-connection 60", "held-connection 10 under io-holding-connection");
  }

  @Test
  void neitherAnEarlierCallNorAQueueExplainsALeak() throws Exception {
    FakeConnection connection = rig.connection().borrowFromPool();
    Hold lease = connection.lease();
    spend(lease, Rule.IO_HOLDING_CONNECTION, 60);
    rig.inspect();
    connection.session.leftDriver(System.nanoTime());
    queue(lease, longTransaction(10), 80);
    endAfter(lease, 70);
    assertThat(found())
        .containsExactlyInAnyOrder(
            "io-holding-connection 60", "long-transaction 90", "held-connection 70");
  }
}
