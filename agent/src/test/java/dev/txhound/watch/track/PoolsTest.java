package dev.txhound.watch.track;

import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.fixture.Rig;
import dev.txhound.log.LogRecord;
import dev.txhound.log.field.PoolFields;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PoolsTest {
  private final Tracker tracker = new Rig().rules.tracker;

  private static final class PoolOfSeven implements PoolFacts {
    @Override
    public String kind() {
      return "seven";
    }

    @Override
    public int size() {
      return 7;
    }
  }

  @BeforeEach
  void borrow() {
    Pool pool = tracker.pools.add(new PoolOfSeven());
    pool.answered(pool.asked(), true, null);
  }

  private List<String> drain(boolean isLastTime) {
    List<String> written = new ArrayList<>();
    tracker.pools.drainTo(
        record -> {
          @SuppressWarnings("unchecked") // Pools write nothing else.
          LogRecord<PoolFields> span = (LogRecord<PoolFields>) record;
          written.add(
              span.number(PoolFields.BORROWS)
                  + " of "
                  + (span.has(PoolFields.SIZE) ? span.number(PoolFields.SIZE) : "unknown"));
        },
        isLastTime);
    return written;
  }

  @Test
  void aPoolsFirstRecordWaitsForItsSize() {
    assertThat(drain(false)).isEmpty();
    tracker.pools.look(tracker);
    assertThat(drain(false)).containsExactly("1 of 7");
  }

  @Test
  void theLastRecordsWaitForNothing() {
    assertThat(drain(true)).containsExactly("1 of unknown");
  }
}
