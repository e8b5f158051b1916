package dev.txhound.watch.track;

import static dev.txhound.fixture.Rig.MAIL;
import static dev.txhound.fixture.Rig.PAYMENTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.txhound.analysis.stack.CallingLines;
import dev.txhound.fixture.FakeConnection;
import dev.txhound.fixture.Rig;
import dev.txhound.log.LogRecord;
import dev.txhound.log.field.FindingFields;
import dev.txhound.support.Site;
import dev.txhound.watch.finding.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The rig's budget is never renewed, so all but the first hundred holds are past it. */
class OpenersTest {
  private static final int HOT = 5000;

  private final Rig rig = new Rig();
  private final FakeConnection connection = rig.connection();

  @BeforeEach
  void knowThePool() {
    connection.pool = rig.rules.tracker.pools.add(() -> "other");
  }

  private void browse(Runnable body) {
    rig.inTransaction(connection, body);
  }

  private void search(Runnable body) {
    rig.inTransaction(connection, body);
  }

  private void refund(Runnable body) {
    rig.inTransaction(connection, body);
  }

  private void read() {
    connection.execute("SELECT name FROM items");
  }

  private void readAndPay() {
    read();
    rig.send(PAYMENTS);
  }

  private void heat(Runnable body) {
    for (int i = 0; i < HOT; i++) {
      browse(body);
    }
  }

  @Test
  void sitesWithTheSameStatementShareTheTotalToWithinTwoPercent() {
    Random random = new Random(1);
    int total = 40_000;
    long browsed = 0;
    for (int i = 0; i < total; i++) {
      if (random.nextInt(10) < 3) {
        browse(this::read);
        browsed++;
      } else {
        search(this::read);
      }
    }
    Map<String, Long> counts = rig.countsByMethod();
    assertThat(counts).containsOnlyKeys("browse", "search");
    assertThat(counts.get("browse") + counts.get("search")).isEqualTo(total);
    assertThat(counts.get("browse")).isCloseTo(browsed, within(total / 50L));
  }

  @Test
  void aTransactionWithNewSqlHasItsOwnSite() {
    heat(this::read);
    refund(connection::update);
    search(
        () -> {
          read();
          connection.execute("DELETE FROM carts");
        });
    assertThat(rig.countsByMethod())
        .isEqualTo(Map.of("browse", (long) HOT, "refund", 1L, "search", 1L));
  }

  @Test
  void aNewTargetIsFoundBesideAHotOneWithItsOwnOpener() {
    heat(this::readAndPay);
    refund(
        () -> {
          read();
          rig.send(MAIL);
        });
    assertThat(found()).containsOnly("browse pay.example:443 " + HOT, "refund mail.example:25 1");
  }

  @Test
  void soIsTheSameTargetAfterNewSql() {
    heat(this::readAndPay);
    refund(
        () -> {
          connection.update();
          rig.send(PAYMENTS);
        });
    assertThat(found()).containsOnly("browse pay.example:443 " + HOT, "refund pay.example:443 1");
  }

  @Test
  void andACallBeforeTheFirstStatement() {
    heat(this::readAndPay);
    refund(() -> rig.send(PAYMENTS));
    assertThat(found()).containsOnly("browse pay.example:443 " + HOT, "refund pay.example:443 1");
  }

  @Test
  void whereAVerdictFailsATestNothingIsGuessed() {
    rig.configure("mode=fail");
    heat(this::readAndPay);
    refund(this::readAndPay);
    assertThat(found()).containsOnly("browse pay.example:443 " + HOT, "refund pay.example:443 1");
  }

  /** As woven code would, for the line after the one that calls this. */
  private void announceNextLine() {
    StackTraceElement caller = new Throwable().getStackTrace()[1];
    rig.work.line.announce(
        CallingLines.numberOf(
            new Site(
                caller.getClassName(),
                caller.getMethodName(),
                caller.getFileName(),
                caller.getLineNumber() + 1)),
        CallingLine.BEGINNING,
        null);
    rig.work.line.setRunning(true);
  }

  private void ship() {
    announceNextLine();
    rig.inTransaction(connection, connection::update);
  }

  private void bill() {
    announceNextLine();
    rig.inTransaction(connection, connection::update);
  }

  @Test
  void aLineThatHasAFrameworkBeginIsExactAtAnyRate() {
    for (int i = 0; i < HOT; i++) {
      ship();
    }
    bill();
    ship();

    assertThat(rig.countsByMethod()).isEqualTo(Map.of("ship", HOT + 1L, "bill", 1L));
  }

  @Test
  void butNotIfOtherCodeOfTheApplicationTakesTheConnectionForIt() {
    rig.configure("mode=fail");
    for (int i = 0; i < 4; i++) {
      Consumer<Runnable> provider = i % 2 == 0 ? this::browse : this::search;
      announceNextLine();
      provider.accept(this::read);
    }

    assertThat(rig.countsByMethod()).isEqualTo(Map.of("browse", 2L, "search", 2L));
  }

  @Test
  void aHotTransactionWithNoCallHasNoFinding() {
    heat(this::read);
    assertThat(found()).isEmpty();
  }

  private List<String> found() {
    List<String> found = new ArrayList<>();
    for (Finding finding : rig.findings()) {
      LogRecord<FindingFields> facts = finding.description();
      found.add(
          Site.parse(facts.text(FindingFields.TRANSACTION_SITE)).method()
              + " "
              + facts.text(FindingFields.TARGET)
              + " "
              + finding.count.total());
    }
    return found;
  }
}
