package dev.txhound.watch.verdict;

import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.txhound.fixture.FakeConnection;
import dev.txhound.fixture.Rig;
import dev.txhound.support.config.Operation;
import dev.txhound.support.sample.Budget;
import java.util.List;
import java.util.logging.LogRecord;
import java.util.logging.StreamHandler;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OpenFileTest {
  private static final String PATH = "/srv/index/segment.bin";

  private final Rig rig = new Rig();
  private final OpenFile file = new OpenFile(PATH);
  private int looks;

  private void step(Operation operation, OpenFile on) {
    Judge judge = rig.rules.judge;
    if (!judge.passes(on)) {
      looks++;
      judge.judge(rig.work.io(judge), operation, on);
    }
  }

  private void search(Operation operation, OpenFile on) {
    step(operation, on);
  }

  private void merge(Operation operation, OpenFile on) {
    step(operation, on);
  }

  /** Returns how many of the lines got a look. */
  private int log(int lines) {
    int before = looks;
    StreamHandler handler =
        new StreamHandler() {
          @Override
          public synchronized void publish(LogRecord line) {
            step(Operation.WRITE, file);
          }
        };
    for (int i = 0; i < lines; i++) {
      handler.publish(null);
    }
    return looks - before;
  }

  @Test
  void eachOfManyStreamsKeepsTheVerdictOnItsFirstRead() {
    List<OpenFile> files = Stream.generate(() -> new OpenFile(PATH)).limit(200).collect(toList());
    rig.transaction();
    files.forEach(each -> search(Operation.READ, each));
    files.forEach(each -> merge(Operation.READ, each));
    assertThat(rig.found()).hasSize(1);
  }

  @Test
  void anotherStreamOfTheSameFileGetsItsOwn() {
    rig.transaction();
    search(Operation.READ, file);
    merge(Operation.READ, new OpenFile(PATH));
    assertThat(rig.found()).hasSize(2);
  }

  @Test
  void eachWriteGetsItsOwn() {
    rig.transaction();
    search(Operation.WRITE, file);
    merge(Operation.WRITE, file);
    assertThat(rig.found()).hasSize(2);
  }

  @Test
  void theNextTransactionGetsItsOwn() {
    for (int i = 0; i < 2; i++) {
      FakeConnection connection = rig.transaction();
      search(Operation.READ, file);
      connection.commit().giveBack();
    }
    assertThat(rig.onlyFinding().count.total()).isEqualTo(2);
  }

  @Test
  void anAllowedMethodsReadExcusesNoOther() {
    rig.configure("allow=" + getClass().getName() + "#search");
    rig.transaction();
    search(Operation.READ, file);
    assertThat(rig.found()).isEmpty();
    merge(Operation.READ, file);
    assertThat(rig.found()).hasSize(1);
  }

  @Test
  void aBlockedReadIsBlockedAgain() {
    rig.configure("mode=block");
    rig.transaction();
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThatThrownBy(() -> search(Operation.READ, file))
          .isInstanceOf(BlockedCallException.class);
    }
  }

  @Test
  void aLoggersStreamGetsFewLooksOnlyPastTheBudget() {
    rig.transaction();
    assertThat(log(20_000)).isLessThan(2000);
    rig.rules.stacks.renewBudgets();
    assertThat(log(Budget.PER_SECOND)).isEqualTo(Budget.PER_SECOND);
    assertThat(rig.found()).isEmpty();
  }

  @Test
  void aStreamThatTheApplicationHasUsedIsNeverTakenForALoggers() {
    rig.transaction();
    search(Operation.WRITE, file);
    assertThat(log(1000)).isEqualTo(1000);
  }
}
