package dev.txhound.watch.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.fixture.Rig;
import dev.txhound.watch.verdict.Answer;
import org.junit.jupiter.api.Test;

class WakeUpsTest {
  private final WakeUps wakeUps = new WakeUps();
  private final Object key = new Object();

  private static WakeUp wakeUp() {
    return WakeUp.of(new Work(null), new Answer(Rig.PAYMENTS, System.nanoTime(), null), null);
  }

  @Test
  void aResultStaysAndAnItemIsTakenOnce() {
    WakeUp left = wakeUp();
    wakeUps.put(key, 7, left);
    assertThat(wakeUps.get(key, 7)).isSameAs(left);
    assertThat(wakeUps.take(key, 7)).isSameAs(left);
    assertThat(wakeUps.take(key, 7)).isNull();
  }

  @Test
  void aLaterOneReplacesAnEarlierOne() {
    WakeUp later = wakeUp();
    wakeUps.put(key, 0, wakeUp());
    wakeUps.put(key, 0, later);
    assertThat(wakeUps.take(key, 0)).isSameAs(later);
    assertThat(wakeUps.get(key, 0)).isNull();
  }

  @Test
  void oneFromBeforeAWaitDoesNotEndIt() {
    long before = System.nanoTime();
    wakeUps.put(key, 0, wakeUp());
    assertThat(wakeUps.since(before, key, 0)).isNotNull();
    assertThat(wakeUps.since(System.nanoTime() + 1, key, 0)).isNull();
  }

  @Test
  void aFullTableAnswersOnlyForTheRightKeyAndWayAndKeepsTheLatest() {
    for (int i = 0; i < 50_000; i++) {
      Object next = new Object();
      WakeUp left = wakeUp();
      wakeUps.put(next, i, left);
      assertThat(wakeUps.get(next, i)).isSameAs(left);
      assertThat(wakeUps.get(next, i + (1 << 20))).isNull();
      assertThat(wakeUps.get(key, i)).isNull();
    }
  }

  @Test
  void itKnowsWhenItIsEmptyAgain() {
    wakeUps.put(key, 0, wakeUp());
    wakeUps.forgetOld();
    assertThat(wakeUps.isEmpty()).isFalse();
    wakeUps.take(key, 0);
    wakeUps.forgetOld();
    assertThat(wakeUps.isEmpty()).isTrue();
  }
}
