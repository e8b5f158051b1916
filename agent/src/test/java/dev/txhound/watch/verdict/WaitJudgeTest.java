package dev.txhound.watch.verdict;

import static dev.txhound.fixture.Rig.MAIL;
import static dev.txhound.fixture.Rig.PAYMENTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.fixture.FakeConnection;
import dev.txhound.fixture.Rig;
import dev.txhound.log.field.FindingFields;
import dev.txhound.watch.finding.Finding;
import dev.txhound.watch.targets.Endpoint;
import dev.txhound.watch.work.WakeUp;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A wait's length is given as its start in the past, so that no test takes time. */
class WaitJudgeTest {
  private static final String WAIT = "wait-in-transaction";
  private static final String CALL = "network-in-transaction pay.example:443";

  private final Rig rig = new Rig();
  private final Object monitor = new Object();

  @BeforeEach
  void waitsOfAnHourAreFindings() {
    rig.configure("wait=60m,long=1000h");
  }

  private HoldIo io() {
    return rig.work.io(rig.rules.judge);
  }

  private OpenWait begin(WaitKind kind, Object shared, int minutes) {
    return new OpenWait(
        io(), kind, shared, null, System.nanoTime() - TimeUnit.MINUTES.toNanos(minutes));
  }

  private void end(OpenWait wait, Answer answer) {
    rig.rules.waitEnds.end(wait, rig.work, null, WakeUp.of(rig.work, answer, null));
  }

  private void sleep(int minutes) {
    end(begin(WaitKind.SLEEP, null, minutes), null);
  }

  private void await(Object shared, int minutes, Answer answer) {
    end(begin(WaitKind.THREAD, shared, minutes), answer);
  }

  private static Answer from(Endpoint server) {
    return new Answer(server, System.nanoTime() + 1, null);
  }

  private static long minutes(Finding finding) {
    return TimeUnit.NANOSECONDS.toMinutes(finding.lostNanos());
  }

  @ParameterizedTest
  @CsvSource({"59, 0", "61, 1"})
  void shortWaitsAddUp(int sleeps, int findings) {
    FakeConnection connection = rig.transaction();
    for (int i = 0; i < sleeps; i++) {
      sleep(1);
    }
    connection.commit();
    assertThat(rig.findings()).hasSize(findings).allMatch(found -> minutes(found) == sleeps);
  }

  @Test
  void twoTransactionsDoNotAddUp() {
    FakeConnection connection = rig.lease().setAutoCommit(false);
    for (int i = 0; i < 2; i++) {
      connection.update();
      sleep(40);
      connection.commit();
    }
    assertThat(rig.found()).isEmpty();
  }

  @Test
  void theLongestLineTakesTheTimeOfThoseBeneathTheThreshold() {
    rig.transaction();
    sleep(25);
    lock(40);
    assertThat(rig.methodAt(FindingFields.SITE)).isEqualTo("lock");
    assertThat(minutes(rig.onlyFinding())).isEqualTo(65);
    sleep(50);
    assertThat(rig.findings()).extracting(WaitJudgeTest::minutes).containsExactly(115L);
    lock(30);
    assertThat(rig.findings())
        .extracting(WaitJudgeTest::minutes)
        .containsExactlyInAnyOrder(75L, 70L);
  }

  private void lock(int minutes) {
    rig.rules.waitEnds.end(begin(WaitKind.LOCK, null, minutes), rig.work, null, null);
  }

  @Test
  void aMereWaitUnderABareLeaseIsNone() {
    rig.lease();
    sleep(90);
    assertThat(rig.found()).isEmpty();
    await(null, 1, from(PAYMENTS));
    assertThat(rig.found()).containsExactly("io-holding-connection pay.example:443");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ignore=wait-in-transaction", "allow=WaitJudgeTest#sleep"})
  void aWaivedOneIsNone(String option) {
    rig.configure("wait=60m," + option);
    rig.transaction();
    sleep(90);
    assertThat(rig.found()).isEmpty();
  }

  @Test
  void anAnswerMakesTheWholeWaitACallWithTheTriesBeforeIt() {
    rig.transaction();
    await(null, 70, null);
    assertThat(rig.found()).containsExactly(WAIT);
    await(null, 10, from(PAYMENTS));
    assertThat(rig.found()).containsExactly(CALL);
    assertThat(minutes(rig.onlyFinding())).isEqualTo(80);
    assertThat(rig.rules.findings.all().stream().mapToLong(WaitJudgeTest::minutes).sum())
        .isEqualTo(80);
  }

  @Test
  void anAnswerFromBeforeTheTransactionIsNone() {
    Answer early = new Answer(PAYMENTS, System.nanoTime() - 1, null);
    rig.transaction();
    await(null, 1, early);
    assertThat(rig.found()).isEmpty();
  }

  @Test
  void itsOwnAnswerThatComesBackIsNone() {
    rig.transaction();
    await(null, 1, new Answer(PAYMENTS, System.nanoTime() + 1, io()));
    assertThat(rig.found()).isEmpty();
  }

  @Test
  void aDatabasesAnswerIsNeitherACallNorAWait() {
    rig.rules.neverReported.learnDatabase(MAIL);
    rig.transaction();
    await(null, 90, from(MAIL));
    assertThat(rig.found()).isEmpty();
  }

  @Test
  void anAllowedAnswerIsNeitherEither() {
    rig.configure("wait=60m,allow=pay.example");
    rig.transaction();
    await(null, 90, from(PAYMENTS));
    assertThat(rig.found()).isEmpty();
  }

  @Test
  void anAnswerOnSomethingSharedCountsAtTheEnd() {
    FakeConnection connection = rig.transaction();
    await(monitor, 90, from(PAYMENTS));
    rig.work.givesBack(new Object());
    connection.commit();
    assertThat(rig.found()).containsExactly(CALL);
  }

  @Test
  void whatIsGivenBackWasALock() {
    FakeConnection connection = rig.transaction();
    await(monitor, 90, from(PAYMENTS));
    rig.work.givesBack(monitor);
    connection.commit();
    assertThat(rig.found()).containsExactly(WAIT);
    assertThat(minutes(rig.onlyFinding())).isEqualTo(90);
  }

  @Test
  void whoeverWaitsAgainWasWokenForAnother() {
    FakeConnection connection = rig.transaction();
    for (boolean answered : new boolean[] {true, false}) {
      await(monitor, 40, answered ? from(PAYMENTS) : null);
    }
    connection.commit();
    assertThat(rig.found()).containsExactly(WAIT);
    assertThat(minutes(rig.onlyFinding())).isEqualTo(80);
  }

  @Test
  void aWaitThatLastsIsReportedUntilItsAnswerComes() {
    rig.transaction();
    OpenWait wait = begin(WaitKind.THREAD, null, 90);
    rig.rules.waitSampler.sample(rig.rules.tracker.open());
    assertThat(rig.found()).containsExactly(WAIT);
    Finding provisional = rig.onlyFinding();
    end(wait, from(PAYMENTS));
    assertThat(rig.found()).containsExactly(CALL);
    assertThat(provisional.lostNanos()).isZero();
  }

  @Test
  void oneThatIsKnownToBeForIoIsNot() {
    rig.transaction();
    begin(WaitKind.THREAD, null, 90).isForIo = () -> true;
    rig.rules.waitSampler.sample(rig.rules.tracker.open());
    assertThat(rig.found()).isEmpty();
  }
}
