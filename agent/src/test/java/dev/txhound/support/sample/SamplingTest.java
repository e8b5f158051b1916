package dev.txhound.support.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SamplingTest {
  private static final int COUNT = 3_000_000;

  /**
   * Holds the estimate against the truth after each occurrence, and returns the number of looks.
   */
  private static int estimate(boolean mayBeMixed, IntUnaryOperator causeAt) {
    Sampling sampling = new Sampling(0, mayBeMixed);
    int looks = 0;
    int last = 0;
    long error = 0;
    double worst = 0;
    for (int i = 1; i <= COUNT; i++) {
      int cause = causeAt.applyAsInt(i);
      if (!sampling.skips()) {
        sampling.looked(cause == last);
        last = cause;
        looks++;
      }
      error += last - cause;
      worst = Math.max(worst, Math.abs(error) / (double) i);
    }
    assertThat(worst).isLessThanOrEqualTo(0.02);
    return looks;
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.001, 0.01, 0.03, 0.2, 0.5})
  void aShareThatIsDueToChanceIsWithinTwoPercentAtEveryMoment(double share) {
    for (int seed = 1; seed <= 5; seed++) {
      Random random = new Random(seed);
      assertThat(estimate(true, i -> random.nextDouble() < share ? 1 : 0)).isLessThan(COUNT / 10);
      estimate(false, i -> random.nextDouble() < share ? 1 : 0);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {90, 300, 5_000, 700_000})
  void soIsOneThatChangesAllAtOnce(int moment) {
    assertThat(estimate(false, i -> i > moment ? 1 : 0)).isLessThan(COUNT / 1000);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 16, 64})
  void andOneThatComesInTurn(int period) {
    estimate(true, i -> i % period == 0 ? 1 : 0);
  }
}
