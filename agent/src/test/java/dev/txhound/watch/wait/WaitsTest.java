package dev.txhound.watch.wait;

import static dev.txhound.fixture.Rig.MAIL;
import static dev.txhound.fixture.Rig.PAYMENTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.fixture.FakeConnection;
import dev.txhound.fixture.Rig;
import dev.txhound.log.field.FindingFields;
import dev.txhound.support.config.Operation;
import dev.txhound.watch.finding.Finding;
import dev.txhound.watch.targets.Endpoint;
import dev.txhound.watch.verdict.HoldIo;
import dev.txhound.watch.verdict.TimedCall;
import dev.txhound.watch.work.Work;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A wait's length is given as its start in the past, so that no test takes time. */
class WaitsTest {
  private static final String WAIT = "wait-in-transaction";
  private static final String CALL = "network-in-transaction pay.example:443";

  private final Rig rig = new Rig();

  @BeforeEach
  void waitsOfAnHourAreFindings() {
    rig.configure("wait=60m,long=1000h");
  }

  private HoldIo io() {
    return rig.work.io(rig.rules.judge);
  }

  private Wait begin(Way way, int minutes) {
    return rig.rules.waits.beginAbsence(
        rig.work,
        rig.work.current(),
        way,
        null,
        System.nanoTime() - TimeUnit.MINUTES.toNanos(minutes));
  }

  private void end(Wait wait, Note note) {
    rig.rules.waits.endAbsence(rig.work, wait, note);
  }

  private void sleep(int minutes) {
    end(begin(Way.SLEEP, minutes), Note.NONE);
  }

  private void await(int minutes, Note note) {
    end(begin(Way.RESULT, minutes), note);
  }

  private static Note from(Endpoint server) {
    return Note.of(new Answer(server, System.nanoTime() + 1, null));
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
    assertThat(rig.findings()).extracting(WaitsTest::minutes).containsExactly(115L);
    lock(30);
    assertThat(rig.findings()).extracting(WaitsTest::minutes).containsExactlyInAnyOrder(75L, 70L);
  }

  private void lock(int minutes) {
    rig.rules.waits.endAbsence(rig.work, begin(Way.LOCK, minutes), Note.NONE);
  }

  @Test
  void aMereWaitUnderABareLeaseIsNone() {
    rig.lease();
    sleep(90);
    assertThat(rig.found()).isEmpty();
    await(1, from(PAYMENTS));
    assertThat(rig.found()).containsExactly("io-holding-connection pay.example:443");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ignore=wait-in-transaction", "allow=WaitsTest#sleep"})
  void aWaivedOneIsNone(String option) {
    rig.configure("wait=60m," + option);
    rig.transaction();
    sleep(90);
    assertThat(rig.found()).isEmpty();
  }

  @Test
  void anAnswerMakesTheWholeWaitACallWithTheTriesBeforeIt() {
    rig.transaction();
    await(70, Note.NONE);
    assertThat(rig.found()).containsExactly(WAIT);
    await(10, from(PAYMENTS));
    assertThat(rig.found()).containsExactly(CALL);
    assertThat(minutes(rig.onlyFinding())).isEqualTo(80);
    assertThat(rig.rules.findings.all().stream().mapToLong(WaitsTest::minutes).sum()).isEqualTo(80);
  }

  @Test
  void anAnswerFromBeforeTheTransactionIsNone() {
    Note early = Note.of(new Answer(PAYMENTS, System.nanoTime() - 1, null));
    rig.transaction();
    await(1, early);
    assertThat(rig.found()).isEmpty();
  }

  @Test
  void itsOwnAnswerThatComesBackIsNone() {
    rig.transaction();
    await(1, Note.of(new Answer(PAYMENTS, System.nanoTime() + 1, io())));
    assertThat(rig.found()).isEmpty();
  }

  @Test
  void aDatabasesAnswerIsNeitherACallNorAWait() {
    rig.rules.neverReported.learnDatabase(MAIL);
    rig.transaction();
    await(90, from(MAIL));
    assertThat(rig.found()).isEmpty();
  }

  @Test
  void anAllowedAnswerIsNeitherEither() {
    rig.configure("wait=60m,allow=pay.example");
    rig.transaction();
    await(90, from(PAYMENTS));
    assertThat(rig.found()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"SIGNAL", "PERMIT", "NOTICE", "ITEM", "PARK", "BARE_PARK"})
  void whatMayBeALockIsACallOnlyIfTheHolderHasAsked(Way way) {
    rig.transaction();
    end(begin(way, 90), from(PAYMENTS));
    assertThat(rig.found()).containsExactly(WAIT);
    assertThat(rig.onlyFinding().description().text(FindingFields.HINT))
        .contains("had just heard from pay.example:443");
    Note asked = rig.rules.waits.askBy(rig.work);
    end(begin(way, 1), from(PAYMENTS).and(asked));
    assertThat(rig.found()).contains(CALL);
  }

  private void pass(Object queue, Runnable then) throws Exception {
    Object item = new Object();
    rig.rules.wakes.put(rig.trail, rig.work, queue, item, false);
    then.run();
    Wait wait = rig.rules.waits.begin(rig.trail, rig.work, Way.ITEM, queue);
    rig.rules.wakes.tookItem(rig.trail, rig.work, queue, item);
    if (wait != null) {
      rig.rules.waits.end(rig.trail, rig.work, wait, false);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aReplyIsACallAndATokenThatTheHolderHadGivenBackIsNone(boolean isReply) throws Exception {
    rig.transaction();
    Work holder = rig.work;
    Object requests = new Object();
    pass(requests, rig::otherWork);
    rig.trail.received(new Object(), socket -> PAYMENTS, null);
    pass(
        isReply ? new Object() : requests,
        () -> {
          rig.otherWork();
          rig.work = holder;
        });
    assertThat(rig.found()).isEqualTo(isReply ? List.of(CALL) : List.of());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anAllowedCallThatIsUnderWayCoversNoOtherServersAnswer(boolean isItsOwn) {
    rig.configure("allow=audit.example");
    rig.transaction();
    Endpoint audit = new Endpoint("audit.example", null, 443);
    TimedCall call = rig.rules.judge.judge(io(), Operation.SEND, audit);
    call.finish(rig.work, true);
    rig.rules.waits.started(rig.work, call, new CompletableFuture<>());
    Object result = new Object();
    rig.rules.notes.leave(result, Notes.SIGNALLED, from(isItsOwn ? audit : PAYMENTS));
    rig.await(result);
    assertThat(rig.found()).isEqualTo(isItsOwn ? List.of() : List.of(CALL));
  }

  @Test
  void aWaitThatLastsIsReportedUntilItsAnswerComes() {
    rig.transaction();
    Wait wait = begin(Way.RESULT, 90);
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
    begin(Way.RESULT, 90).isForIo = true;
    rig.rules.waitSampler.sample(rig.rules.tracker.open());
    assertThat(rig.found()).isEmpty();
  }
}
