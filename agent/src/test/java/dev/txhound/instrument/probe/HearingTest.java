package dev.txhound.instrument.probe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.fixture.Rig;
import dev.txhound.watch.targets.Endpoint;
import dev.txhound.watch.work.Work;
import org.junit.jupiter.api.Test;

class HearingTest {
  private final Hearing hearing = new Hearing();
  private final Work work = new Work(null);

  private void receive() {
    hearing.received(new Object(), socket -> Rig.PAYMENTS, null);
  }

  @Test
  void aRequestThatComesInIsNoAnswer() throws Exception {
    hearing.received(new Object(), socket -> new Endpoint("shop", null, 80).asInbound(), null);
    assertThat(hearing.wakeUpBy(work)).isNull();
  }

  @Test
  void aListenerKeepsEachAnswerWhileItLooksUpWhoseThatIs() throws Exception {
    for (int answers = 0; answers < 2; answers++) {
      receive();
      hearing.tookItem();
      assertThat(hearing.wakeUpBy(work)).isNotNull();
      hearing.delivered();
    }
    hearing.tookItem();
    assertThat(hearing.wakeUpBy(work)).isNull();
  }

  @Test
  void aWorkerThatMadeACallForgetsItWithItsNextJob() throws Exception {
    hearing.sent();
    receive();
    hearing.tookItem();
    assertThat(hearing.wakeUpBy(work)).isNull();
  }

  @Test
  void whatIsSetAsideComesBack() throws Exception {
    receive();
    Hook.Exit restores = hearing.setAside();
    assertThat(hearing.wakeUpBy(work)).isNull();
    restores.leave(null, null);
    assertThat(hearing.wakeUpBy(work)).isNotNull();
  }
}
