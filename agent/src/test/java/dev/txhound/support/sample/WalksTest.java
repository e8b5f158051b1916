package dev.txhound.support.sample;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WalksTest {
  private long print = 1;
  private int walked;
  private final Walks<String> walks = new Walks<>(() -> print);

  private String ask(long key, String truth) {
    String guessed = walks.guess(key);
    return guessed != null ? guessed : find(key, truth);
  }

  private String find(long key, String truth) {
    return walks.find(
        key,
        any -> true,
        () -> {
          walked++;
          return truth;
        });
  }

  private void heat() {
    for (int i = 0; i < 100_000; i++) {
      ask(7, "hot");
    }
  }

  @Test
  void withinTheBudgetEachQuestionGetsAWalk() {
    for (int second = 0; second < 100; second++) {
      for (int i = 1; i < Budget.PER_SECOND; i++) {
        ask(7, "calm");
      }
      walks.renew();
    }
    assertThat(walked).isEqualTo(100 * (Budget.PER_SECOND - 1));
  }

  @Test
  void pastItOneStackGetsOne() {
    heat();
    assertThat(walked).isEqualTo(Budget.PER_SECOND);
    assertThat(walks.guess(7)).isEqualTo("hot");
  }

  @Test
  void aNewKeyIsNeverGuessed() {
    heat();
    assertThat(ask(8, "once")).isEqualTo("once");
  }

  @Test
  void anExactAnswerTellsStacksApartUnderOneKey() {
    heat();
    print = 2;
    assertThat(find(7, "other")).isEqualTo("other");
    assertThat(walks.guess(7)).isNull();
  }

  @Test
  void withoutPrintsAnExactAnswerTakesAWalk() {
    print = 0;
    heat();
    assertThat(find(7, "other")).isEqualTo("other");
  }

  @Test
  void anAnswerThatIsOutOfUseIsForgotten() {
    heat();
    for (int second = 0; second < 6; second++) {
      walks.renew();
    }
    for (int i = 0; i < Budget.PER_SECOND; i++) {
      ask(8, "next");
    }
    assertThat(walks.guess(7)).isNull();
  }
}
