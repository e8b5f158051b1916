package dev.txhound.watch.work;

import java.lang.ref.WeakReference;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Carries each {@link WakeUp} from the thread that signals something to the one that waits for it.
 * It has a fixed size and takes no lock. A new entry may push an older one out, which can only lose
 * a wake-up.
 */
public final class WakeUps {
  private static final int SLOTS = 1 << 13;

  /** A key has this many slots to choose from. */
  private static final int CHOICES = 4;

  private static final long LIFE_NANOS = TimeUnit.SECONDS.toNanos(10);

  private static final class Entry extends WeakReference<Object> {
    final int way;
    final WakeUp wakeUp;
    final long nanos = System.nanoTime();

    Entry(Object key, int way, WakeUp wakeUp) {
      super(key);
      this.way = way;
      this.wakeUp = wakeUp;
    }

    boolean isFor(Object key, int itsWay) {
      return way == itsWay && get() == key;
    }
  }

  private final AtomicReferenceArray<@Nullable Entry> entries = new AtomicReferenceArray<>(SLOTS);
  private volatile boolean mayHaveAny;

  public boolean isEmpty() {
    return !mayHaveAny;
  }

  /** The way tells apart the uses of one key, such as the queues that an item is put into. */
  public void put(Object key, int way, WakeUp wakeUp) {
    Entry made = new Entry(key, way, wakeUp);
    int first = firstSlotOf(key, way);
    for (boolean placed = false; !placed; ) {
      int chosen = first;
      Entry replaced = entries.get(first);
      for (int slot = first; slot < first + CHOICES; slot++) {
        Entry entry = entries.get(slot);
        boolean isSame = entry != null && entry.isFor(key, way);
        if (isSame || (replaced != null && (entry == null || entry.nanos - replaced.nanos < 0))) {
          chosen = slot;
          replaced = entry;
        }
        if (isSame) {
          break;
        }
      }
      placed = entries.compareAndSet(chosen, replaced, made);
    }
    if (!mayHaveAny) {
      mayHaveAny = true;
    }
  }

  /** For a result, which stays what it is for all who wait for it. */
  public @Nullable WakeUp get(@Nullable Object key, int way) {
    Entry entry = find(key, way);
    return entry == null ? null : entry.wakeUp;
  }

  /** The same, if it was signalled after this moment. */
  public @Nullable WakeUp since(long nanos, @Nullable Object key, int way) {
    Entry entry = find(key, way);
    return entry == null || entry.nanos - nanos < 0 ? null : entry.wakeUp;
  }

  /** For what only one can have. */
  public @Nullable WakeUp take(@Nullable Object key, int way) {
    int slot = slotOf(key, way);
    Entry entry = entryAt(slot, key, way);
    return entry != null && entries.compareAndSet(slot, entry, null) ? entry.wakeUp : null;
  }

  private @Nullable Entry find(@Nullable Object key, int way) {
    return entryAt(slotOf(key, way), key, way);
  }

  /** It may have been replaced since its slot was found. */
  private @Nullable Entry entryAt(int slot, @Nullable Object key, int way) {
    Entry entry = slot < 0 ? null : entries.get(slot);
    return entry != null && key != null && entry.isFor(key, way) ? entry : null;
  }

  /** -1 if it has none. */
  private int slotOf(@Nullable Object key, int way) {
    if (key != null && mayHaveAny) {
      int first = firstSlotOf(key, way);
      for (int slot = first; slot < first + CHOICES; slot++) {
        if (entryAt(slot, key, way) != null) {
          return slot;
        }
      }
    }
    return -1;
  }

  private static int firstSlotOf(Object key, int way) {
    return ((System.identityHashCode(key) + way) * CHOICES) & (SLOTS - 1);
  }

  /** One thread calls this now and then, so that no hold or thread is kept for long. */
  public void forgetOld() {
    if (!mayHaveAny) {
      return;
    }
    long now = System.nanoTime();
    if (!removeOld(now)) {
      mayHaveAny = false;
      // For an entry that came while the flag was still up.
      if (removeOld(now)) {
        mayHaveAny = true;
      }
    }
  }

  /** True if any is left. */
  private boolean removeOld(long nowNanos) {
    boolean any = false;
    for (int slot = 0; slot < SLOTS; slot++) {
      Entry entry = entries.get(slot);
      if (entry != null && nowNanos - entry.nanos > LIFE_NANOS) {
        entries.compareAndSet(slot, entry, null);
      } else {
        any |= entry != null;
      }
    }
    return any;
  }
}
