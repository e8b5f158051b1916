package dev.txhound.watch.live;

import static java.util.stream.Collectors.toList;

import dev.txhound.log.LogRecord;
import dev.txhound.log.field.DryFields;
import dev.txhound.log.field.DryHolderFields;
import dev.txhound.log.field.HolderFields;
import dev.txhound.log.field.LiveHolderFields;
import dev.txhound.watch.track.Pool;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Records who holds a pool's connections when it runs dry, and tells the console. */
public final class DrySpells {
  private static final long PAUSE_BETWEEN_LOOKS_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
  private static final long LEAST_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final long PAUSE_WHILE_WORSENING_NANOS = TimeUnit.SECONDS.toNanos(10);
  private static final long PAUSE_WHILE_DRY_NANOS = TimeUnit.MINUTES.toNanos(1);

  /** A pool that runs dry again sooner has not recovered. */
  private static final long RECOVERY_NANOS = TimeUnit.SECONDS.toNanos(5);

  private static final int MAX_UNWRITTEN = 20;
  private static final int MAX_SAID = 100;
  private static final int MAX_GROUPS = 20;

  /** One outage. Its first moment is seldom its worst. */
  private static final class Spell {
    final long sinceMillis = System.currentTimeMillis();
    long dryNanos;
    long lookedNanos;
    long writtenNanos;
    int mostWaiting;
    long writtenWaiting;

    /** Its worst moment, until that is written. */
    @Nullable LogRecord<DryFields> latest;

    boolean wantsLook(int waiting, long now) {
      return now - lookedNanos
          > (waiting > mostWaiting ? PAUSE_BETWEEN_LOOKS_NANOS : PAUSE_WHILE_DRY_NANOS);
    }

    boolean wantsWriting(boolean isDry, long now) {
      boolean isUrgent = !isDry || mostWaiting >= 2 * writtenWaiting;
      return now - writtenNanos > (isUrgent ? LEAST_PAUSE_NANOS : PAUSE_WHILE_WORSENING_NANOS);
    }
  }

  private final Holders holders;
  private final Set<List<String>> said = new HashSet<>();
  private final Map<Pool, Spell> spells = new HashMap<>();
  private final Queue<LogRecord<DryFields>> unwritten = new ArrayBlockingQueue<>(MAX_UNWRITTEN);

  public DrySpells(Holders holders) {
    this.holders = holders;
  }

  /** One thread calls this, after each look at the pools. */
  public void check(List<Pool> pools, Consumer<String> console)
      throws ReflectiveOperationException {
    spells.keySet().retainAll(pools);
    long now = System.nanoTime();
    for (Pool pool : pools) {
      Spell spell = spells.get(pool);
      boolean isDry = pool.use.isDry();
      boolean begins = isDry && (spell == null || now - spell.dryNanos > RECOVERY_NANOS);
      if (begins) {
        spell = new Spell();
        spells.put(pool, spell);
      }
      if (spell == null) {
        continue;
      }
      spell.dryNanos = isDry ? now : spell.dryNanos;
      if (begins || (isDry && spell.wantsLook(pool.use.waiting(), now))) {
        spell.lookedNanos = now;
        spell.mostWaiting = Math.max(spell.mostWaiting, pool.use.waiting());
        spell.latest =
            describe(pool)
                .with(DryFields.SINCE, spell.sinceMillis)
                .with(DryFields.AT, System.currentTimeMillis());
        sayOnce(spell.latest, console);
      }
      if (begins || spell.wantsWriting(isDry, now)) {
        write(spell);
      }
    }
  }

  private void write(Spell spell) {
    LogRecord<DryFields> latest = spell.latest;
    if (latest != null && unwritten.offer(latest)) {
      spell.latest = null;
      spell.writtenNanos = System.nanoTime();
      spell.writtenWaiting = spell.mostWaiting;
    }
  }

  /** For when the agent stops. */
  public void flush() {
    spells.values().forEach(this::write);
  }

  /** Once for each pool and each line that holds most of it. */
  private void sayOnce(LogRecord<DryFields> spell, Consumer<String> console) {
    List<LogRecord<DryHolderFields>> groups = spell.items(DryFields.HOLDERS);
    if (!groups.isEmpty()
        && said.size() < MAX_SAID
        && said.add(
            List.of(spell.text(DryFields.POOL), groups.get(0).text(DryHolderFields.SITE)))) {
      console.accept(DryText.of(spell));
    }
  }

  private LogRecord<DryFields> describe(Pool pool) throws ReflectiveOperationException {
    Map<List<Object>, LogRecord<DryHolderFields>> groups = new LinkedHashMap<>();
    for (LogRecord<LiveHolderFields> seen : holders.of(pool)) {
      LogRecord<LiveHolderFields> row =
          groups.size() < MAX_GROUPS || groups.containsKey(keyOf(seen)) ? seen : others(seen);
      LogRecord<DryHolderFields> group = groups.computeIfAbsent(keyOf(row), key -> groupOf(row));
      group.with(DryHolderFields.COUNT, group.number(DryHolderFields.COUNT) + 1);
    }
    List<LogRecord<DryHolderFields>> largestFirst = new ArrayList<>(groups.values());
    largestFirst.sort(Comparator.comparingLong(group -> -group.number(DryHolderFields.COUNT)));
    return new LogRecord<>(DryFields.TYPE)
        .with(DryFields.POOL, pool.name())
        .with(DryFields.SIZE, pool.use.size())
        .with(DryFields.IN_USE, pool.use.inUse())
        .with(DryFields.WAITING, pool.use.waiting())
        .with(DryFields.HOLDERS, largestFirst);
  }

  private static LogRecord<LiveHolderFields> others(LogRecord<LiveHolderFields> row) {
    return LogRecord.<LiveHolderFields>item()
        .with(LiveHolderFields.SITE, "other")
        .with(LiveHolderFields.DOING, row.text(LiveHolderFields.DOING))
        .with(LiveHolderFields.AGE_MILLIS, row.number(LiveHolderFields.AGE_MILLIS));
  }

  private static List<Object> keyOf(LogRecord<LiveHolderFields> row) {
    return List.of(
        HolderFields.HELD_ALIKE.stream().map(row::text).collect(toList()),
        row.is(LiveHolderFields.INFERRED));
  }

  private static LogRecord<DryHolderFields> groupOf(LogRecord<LiveHolderFields> oldest) {
    LogRecord<DryHolderFields> group = LogRecord.item();
    HolderFields.HELD_ALIKE.stream()
        .filter(oldest::has)
        .forEach(field -> group.with(field, oldest.text(field)));
    return oldest.is(LiveHolderFields.INFERRED)
        ? group.with(DryHolderFields.INFERRED, true)
        : group.with(DryHolderFields.OLDEST_MILLIS, oldest.number(LiveHolderFields.AGE_MILLIS));
  }

  public void drainTo(Consumer<LogRecord<?>> sink) {
    for (LogRecord<DryFields> record; (record = unwritten.poll()) != null; ) {
      sink.accept(record);
    }
  }
}
