package dev.txhound.watch.wait;

import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.fixture.Rig;
import dev.txhound.watch.targets.Endpoint;
import dev.txhound.watch.work.Work;
import org.junit.jupiter.api.Test;

class TrailTest {
  private final Trail trail = new Trail();
  private final Work work = new Work(null);
  private final Object queue = new Object();

  private void receive() {
    trail.received(new Object(), socket -> Rig.PAYMENTS, null);
  }

  private boolean hasAnswer() throws Exception {
    return trail.noteBy(work).answer != null;
  }

  @Test
  void aRequestThatComesInIsNoAnswer() throws Exception {
    trail.received(new Object(), socket -> new Endpoint("shop", null, 80).asInbound(), null);
    assertThat(hasAnswer()).isFalse();
  }

  @Test
  void aListenerKeepsEachAnswerWhileItLooksUpWhoseThatIs() throws Exception {
    for (int answers = 0; answers < 2; answers++) {
      receive();
      trail.takesFrom(queue);
      assertThat(hasAnswer()).isTrue();
      trail.delivered();
    }
    trail.takesFrom(queue);
    assertThat(hasAnswer()).isFalse();
  }

  @Test
  void aWorkerThatMadeACallForgetsItWithItsNextJob() throws Exception {
    trail.sent();
    receive();
    trail.takesFrom(queue);
    assertThat(hasAnswer()).isFalse();
  }

  @Test
  void aQueueThatSortsAnAnswerIsNoTimer() throws Exception {
    receive();
    trail.takesTheLeastOf(queue);
    assertThat(hasAnswer()).isTrue();
    trail.delivered();
    Object offers = new Object();
    trail.madeQueue(offers);
    trail.takesTheLeastOf(offers);
    assertThat(hasAnswer()).isTrue();
    trail.takesTheLeastOf(queue);
    assertThat(hasAnswer()).isFalse();
  }

  @Test
  void anEventLoopsTimerComesAfterNoAnswer() throws Exception {
    trail.listensOn(new Object());
    receive();
    trail.takesTheLeastOf(queue);
    assertThat(hasAnswer()).isFalse();
  }

  @Test
  void aWaitForRoomInAQueueKeepsTheOtherAnswersOfOneRead() throws Exception {
    receive();
    trail.enterQueue();
    trail.blocks();
    trail.leaveQueue();
    assertThat(hasAnswer()).isTrue();
    trail.blocks();
    assertThat(hasAnswer()).isFalse();
  }

  @Test
  void whatIsSetAsideComesBack() throws Exception {
    receive();
    Trail kept = trail.setAside();
    assertThat(hasAnswer()).isFalse();
    trail.restore(kept);
    assertThat(hasAnswer()).isTrue();
  }
}
