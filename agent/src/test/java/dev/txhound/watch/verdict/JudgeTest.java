package dev.txhound.watch.verdict;

import static dev.txhound.fixture.Rig.MAIL;
import static dev.txhound.fixture.Rig.PAYMENTS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.txhound.fixture.FakeConnection;
import dev.txhound.fixture.Rig;
import dev.txhound.log.field.FindingFields;
import dev.txhound.support.config.Operation;
import dev.txhound.support.config.Rule;
import dev.txhound.watch.targets.Endpoint;
import dev.txhound.watch.targets.FileTarget;
import dev.txhound.watch.targets.Program;
import dev.txhound.watch.targets.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class JudgeTest {
  private static final String CALL = "network-in-transaction pay.example:443";
  private static final Endpoint PAYMENTS_NAME = new Endpoint("pay.example", null, Endpoint.NO_PORT);
  private static final FileTarget INVOICE = new FileTarget("/srv/invoices/alice.pdf");

  private final Rig rig = new Rig();

  private static Target targetOf(Operation operation) {
    return operation.rule == Rule.NETWORK_IN_TRANSACTION
        ? PAYMENTS
        : operation.rule == Rule.FILE_IN_TRANSACTION ? INVOICE : Program.UNKNOWN;
  }

  private void post() {
    rig.send(PAYMENTS);
  }

  private void charge() {
    post();
  }

  private void refund() {
    post();
  }

  private void pay() {
    FakeConnection connection = rig.transaction();
    charge();
    connection.commit().giveBack();
  }

  @ParameterizedTest
  @CsvSource({
    "CONNECT, network-in-transaction pay.example:443, io-holding-connection pay.example:443",
    "SEND, network-in-transaction pay.example:443, io-holding-connection pay.example:443",
    "RECEIVE, network-in-transaction pay.example:443, io-holding-connection pay.example:443",
    "OPEN_TO_WRITE, file-in-transaction /srv/**/*.pdf,",
    "READ, file-in-transaction /srv/**/*.pdf,",
    "WRITE, file-in-transaction /srv/**/*.pdf,",
    "START, process-in-transaction unknown, io-holding-connection unknown",
    "WAIT, process-in-transaction unknown, io-holding-connection unknown"
  })
  void theRuleDependsOnTheOperationAndOnWhatIsHeld(
      Operation operation, String inTransaction, String underLease) {
    rig.io(operation, targetOf(operation));
    assertThat(rig.found()).isEmpty();

    FakeConnection connection = rig.transaction();
    rig.io(operation, targetOf(operation));
    assertThat(rig.found()).containsExactly(inTransaction);
    assertThat(rig.onlyFinding().offends).isTrue();

    connection.commit();
    rig.io(operation, targetOf(operation));
    assertThat(rig.found())
        .filteredOn(found -> !found.equals(inTransaction))
        .isEqualTo(underLease == null ? List.of() : List.of(underLease));
    assertThat(rig.findings()).filteredOn(finding -> finding.offends).hasSize(1);
  }

  @Test
  void answeringTheInboundRequestCountsOnlyInATransaction() {
    Endpoint client = new Endpoint("client.example", null, 80).asInbound();
    FakeConnection connection = rig.lease();
    rig.send(client);
    assertThat(rig.found()).isEmpty();
    connection.setAutoCommit(false);
    rig.send(client);
    assertThat(rig.found()).containsExactly("network-in-transaction client.example:80");
  }

  @Test
  void aFindingNamesItsThreeMethodsAndCountsTransactions() {
    pay();
    pay();
    assertThat(rig.methodAt(FindingFields.TRANSACTION_SITE)).isEqualTo("pay");
    assertThat(rig.methodAt(FindingFields.VIA)).isEqualTo("charge");
    assertThat(rig.methodAt(FindingFields.SITE)).isEqualTo("post");
    assertThat(rig.onlyFinding().count.total()).isEqualTo(2);
  }

  @Test
  void twoCallersOfASharedMethodAreTwoFindings() {
    rig.transaction();
    charge();
    charge();
    assertThat(rig.onlyFinding().count.total()).isEqualTo(1);
    refund();
    assertThat(rig.found()).containsExactly(CALL, CALL);
  }

  @Test
  void portsTellTargetsApartExceptOnLoopback() {
    rig.transaction();
    for (int port : new int[] {8081, 8082}) {
      rig.send(new Endpoint("localhost", null, port));
      rig.send(new Endpoint("pay.example", null, port));
    }
    assertThat(rig.found())
        .containsExactlyInAnyOrder(
            "network-in-transaction localhost:8081",
            "network-in-transaction pay.example:8081",
            "network-in-transaction pay.example:8082");
  }

  @Test
  void aConnectAndItsFirstSenderAreOneFindingAndASecondSenderIsAnother() {
    rig.transaction();
    rig.io(Operation.CONNECT, PAYMENTS);
    charge();
    rig.io(Operation.RECEIVE, PAYMENTS);
    assertThat(rig.found()).containsExactly(CALL);
    refund();
    assertThat(rig.found()).containsExactly(CALL, CALL);
  }

  @Test
  void aLookupIsFoldedIntoItsConnect() {
    FakeConnection connection = rig.transaction();
    rig.io(Operation.LOOK_UP, PAYMENTS_NAME);
    rig.io(Operation.CONNECT, PAYMENTS);
    connection.commit();
    assertThat(rig.found()).containsExactly(CALL);
  }

  @Test
  void aSlowLookupThatWasReportedIsTakenBackAtItsConnect() {
    FakeConnection connection = rig.transaction();
    rig.io(Operation.LOOK_UP, PAYMENTS_NAME);
    rig.rules.judge.ioOf(connection.transaction()).catchUp(System.nanoTime() + SECONDS.toNanos(1));
    assertThat(rig.found()).containsExactly("network-in-transaction pay.example");
    rig.io(Operation.CONNECT, PAYMENTS);
    assertThat(rig.found()).containsExactly(CALL);
  }

  @Test
  void aLookupByItselfIsAFindingUnlessItIsOfTheMachinesOwnName() {
    FakeConnection connection = rig.transaction();
    rig.io(Operation.LOOK_UP, new Endpoint("localhost", null, Endpoint.NO_PORT));
    rig.io(Operation.LOOK_UP, PAYMENTS_NAME);
    connection.commit();
    assertThat(rig.found()).containsExactly("network-in-transaction pay.example");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "allow=pay.example",
        "allow=*.example:443",
        "allow=dev.txhound.watch.verdict.JudgeTest#pay",
        "allow=dev.txhound.watch.verdict.JudgeTest#charge",
        "ignore=network-in-transaction"
      })
  void whatIsAllowedOrIgnoredIsNeitherFoundNorBlocked(String option) {
    rig.configure("mode=block," + option);
    pay();
    assertThat(rig.found()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "allow=pay.example:80",
        "allow=dev.txhound.watch.verdict.JudgeTest#refund",
        "ignore=file-in-transaction"
      })
  void anExceptionForSomethingElseChangesNothing(String option) {
    rig.configure(option);
    pay();
    assertThat(rig.found()).containsExactly(CALL);
  }

  @Test
  void anAllowedFileIsMatchedByItsRealPathAndStillTimed() {
    rig.configure("allow=/srv/invoices/*");
    rig.transaction();
    assertThat(rig.io(Operation.WRITE, INVOICE)).isTrue();
    assertThat(rig.found()).isEmpty();
    rig.io(Operation.WRITE, new FileTarget("/srv/invoices/../letters/alice.pdf"));
    assertThat(rig.found()).containsExactly("file-in-transaction /srv/**/*.pdf");
  }

  @ParameterizedTest
  @EnumSource(names = {"CONNECT", "SEND", "OPEN_TO_WRITE", "WRITE", "START"})
  void blockModeThrowsEachTimeAndNamesTheRule(Operation operation) {
    rig.configure("mode=block");
    rig.transaction();
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThatThrownBy(() -> rig.io(operation, targetOf(operation)))
          .isInstanceOf(BlockedCallException.class)
          .hasMessageContaining(operation.rule.toString())
          .hasMessageNotContaining("alice");
    }
    assertThat(rig.onlyFinding().blocked.total()).isEqualTo(1);
  }

  @ParameterizedTest
  @EnumSource(names = {"RECEIVE", "WAIT"})
  void blockModeOnlyRecordsAWaitForAnAnswer(Operation operation) {
    rig.configure("mode=block");
    rig.transaction();
    rig.io(operation, targetOf(operation));
    assertThat(rig.onlyFinding().blocked.total()).isZero();
  }

  /** A class is initialized once, so only one test may touch it. */
  private static final class Initializing {
    static final Rig RIG = new Rig();

    static {
      RIG.configure("mode=block");
      RIG.transaction();
      RIG.send(PAYMENTS);
    }
  }

  @Test
  void blockModeOnlyRecordsAStaticInitializer() {
    assertThat(Initializing.RIG.onlyFinding().blocked.total()).isZero();
  }

  @Test
  void blockModeGoesByTheLevelOfTheRule() {
    rig.configure("mode=block");
    rig.lease();
    charge();
    assertThat(rig.onlyFinding().blocked.total()).isZero();
    rig.configure("mode=block,violations=io-holding-connection");
    assertThatThrownBy(this::charge).isInstanceOf(BlockedCallException.class);
  }

  @Test
  void aBaselineLetsAKnownCallThroughAndNoNewOneInTheSameTransaction(@TempDir Path folder)
      throws IOException {
    String entry = "network-in-transaction @.begin -> @.post".replace("@", getClass().getName());
    rig.configure("mode=block,baseline=" + Files.writeString(folder.resolve("known"), entry));
    begin();
    post();
    assertThat(rig.onlyFinding().description().is(FindingFields.KNOWN)).isTrue();
    assertThat(rig.onlyFinding().offends).isFalse();
    assertThatThrownBy(() -> rig.send(MAIL)).isInstanceOf(BlockedCallException.class);
  }

  private void begin() {
    rig.transaction();
  }
}
