package dev.txhound.support.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShareOfTimeTest {
  private static final int COUNT = 1_000_000;
  private static final int HOLDS_PER_SAMPLE = 16;

  @ParameterizedTest
  @CsvSource({
    "0, 0, 0.5, 0.9",
    "0.001, 80000, 0.5, 0.8",
    "0.01, 2000000, 1, 0",
    "0.01, 2000000, 0, 0",
    "0.0001, 8000000, 1, 0",
    "0.2, 300000, 0.1, 0"
  })
  void theDatabasesTimeIsWithinTwoPercent(
      double slowChance, long slowNanos, double slowInDatabase, double leastEstimated) {
    for (int seed = 1; seed <= 5; seed++) {
      Random random = new Random(seed);
      ShareOfTime share = new ShareOfTime();
      long exact = 0;
      long booked = 0;
      int estimated = 0;
      for (int i = 0; i < COUNT; i++) {
        // The site's work changes halfway.
        long part = 1000L + random.nextInt(i < COUNT / 2 ? 3000 : 9000);
        long span = part + 500 + random.nextInt(4000);
        if (random.nextDouble() < slowChance) {
          span += slowNanos;
          part += random.nextDouble() < slowInDatabase ? slowNanos : 0;
        }
        exact += part;
        boolean samples = share.mayBeEstimated();
        if (samples && random.nextInt(HOLDS_PER_SAMPLE) != 0) {
          booked += share.estimate(span);
          estimated++;
        } else {
          share.measured(span, part, samples ? HOLDS_PER_SAMPLE : 1);
          booked += part;
        }
      }
      assertThat(booked / (double) exact).isBetween(0.98, 1.02);
      assertThat(estimated / (double) COUNT).isGreaterThanOrEqualTo(leastEstimated);
    }
  }
}
