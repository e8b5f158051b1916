package dev.txhound.support.sample;

import dev.txhound.support.KeyedTable;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Saves the stack walks that one kind of question takes, once there are more than the {@link
 * Budget}. An answer is then remembered by the print of its stack, which is exact, and by a key
 * that the caller has at hand, which makes it a guess.
 */
public final class Walks<V> {
  private static final class Known<V> extends Sampling {
    V answer;
    long countAtSweep;

    Known(long key, V answer) {
      super(key, false);
      this.answer = answer;
    }
  }

  private static final int SECONDS_PER_SWEEP = 3;

  private final LongSupplier prints;
  private final Budget budget = new Budget();
  private final KeyedTable<Known<V>> known = new KeyedTable<>();
  private int seconds;

  /** The prints are those of the calling thread's stack, or zero. */
  public Walks(LongSupplier prints) {
    this.prints = prints;
  }

  /** Whether this second has had the walks that it gets in any case. */
  public boolean isPastBudget() {
    return budget.isUsedUp();
  }

  /** What the walks with this key have long agreed on. Null if one is due. */
  public @Nullable V guess(long key) {
    Known<V> last = known.get(key);
    return last != null && budget.isUsedUp() && last.skips() ? last.answer : null;
  }

  /**
   * The exact answer. Equal answers count as agreeing.
   *
   * @param key stands for all that the answer depends on, beside the stack
   * @param holds says whether an answer for the same key and stack is still right
   */
  public V find(long key, Predicate<V> holds, Supplier<V> walk) {
    budget.take();
    if (!budget.isTight()) {
      return walk.get();
    }
    long print = prints.getAsLong();
    Known<V> ofStack = print == 0 ? null : known.get(KeyedTable.mix(key, print));
    V answer = ofStack != null && holds.test(ofStack.answer) ? ofStack.answer : walk.get();
    if (print != 0) {
      learn(KeyedTable.mix(key, print), answer);
    }
    learn(key, answer);
    return answer;
  }

  private void learn(long key, V answer) {
    Known<V> last = known.get(key);
    if (last == null) {
      last = new Known<>(key, answer);
      known.put(last);
    }
    last.looked(last.answer.equals(answer));
    last.answer = answer;
  }

  /** Called once a second. An answer may keep classes alive, so one that is out of use goes. */
  public void renew() {
    budget.renew();
    if (++seconds % SECONDS_PER_SWEEP == 0) {
      known.removeIf(
          one -> {
            long before = one.countAtSweep;
            one.countAtSweep = one.count();
            return one.countAtSweep == before;
          });
    }
  }
}
