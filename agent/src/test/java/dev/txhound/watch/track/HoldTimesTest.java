package dev.txhound.watch.track;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;

class HoldTimesTest {
  @Property(seed = "1")
  void aBucketsMiddleIsCloseToItsValues(@ForAll @LongRange(max = (1L << 36) - 1) long value) {
    HoldTimes times = new HoldTimes();
    times.add(value);
    times.add(value);
    List<Long> micros = new ArrayList<>();
    List<Long> counts = new ArrayList<>();
    times.drainTo(micros, counts);
    times.drainTo(micros, counts);
    assertThat(counts).containsExactly(2L);
    assertThat((double) Math.abs(micros.get(0) - value)).isLessThanOrEqualTo(value * 0.016);
  }
}
