package dev.txhound.live;

import static java.util.stream.Collectors.toList;

import dev.txhound.log.LogRecord;
import dev.txhound.track.Pool;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Records who holds a pool's connections when it runs dry. */
public final class DrySpells {
  private static final long LEAST_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(10);
  private static final long PAUSE_WHILE_DRY_NANOS = TimeUnit.MINUTES.toNanos(1);
  private static final int MAX_UNWRITTEN = 20;
  private static final int MAX_GROUPS = 20;
  private static final List<String> HELD_ALIKE = List.of("site", "doing", "at", "route", "target");

  private static final class Spell {
    final long recordedNanos = System.nanoTime();
    boolean ended;
  }

  private final Holders holders;
  private final Map<Pool, Spell> spells = new HashMap<>();
  private final Queue<LogRecord> unwritten = new ArrayBlockingQueue<>(MAX_UNWRITTEN);

  public DrySpells(Holders holders) {
    this.holders = holders;
  }

  /** One thread calls this, after each look at the pools. */
  public void check(List<Pool> pools) throws ReflectiveOperationException {
    spells.keySet().retainAll(pools);
    for (Pool pool : pools) {
      Spell last = spells.get(pool);
      if (!pool.use.isDry()) {
        if (last != null) {
          last.ended = true;
        }
      } else if (last == null
          || System.nanoTime() - last.recordedNanos
              > (last.ended ? LEAST_PAUSE_NANOS : PAUSE_WHILE_DRY_NANOS)) {
        spells.put(pool, new Spell());
        boolean unused = unwritten.offer(describe(pool));
      }
    }
  }

  private LogRecord describe(Pool pool) throws ReflectiveOperationException {
    Map<List<Object>, LogRecord> groups = new LinkedHashMap<>();
    for (LogRecord seen : holders.of(pool)) {
      LogRecord row =
          groups.size() < MAX_GROUPS || groups.containsKey(keyOf(seen)) ? seen : others(seen);
      LogRecord group = groups.computeIfAbsent(keyOf(row), key -> groupOf(row));
      group.with("count", group.number("count") + 1);
    }
    List<LogRecord> largestFirst = new ArrayList<>(groups.values());
    largestFirst.sort(Comparator.comparingLong(group -> -group.number("count")));
    return new LogRecord(LogRecord.DRY)
        .with("pool", pool.name())
        .with("size", pool.use.size())
        .with("inUse", pool.use.inUse())
        .with("waiting", pool.use.waiting())
        .with("holders", largestFirst);
  }

  private static LogRecord others(LogRecord row) {
    return LogRecord.item()
        .with("site", "other")
        .with("doing", row.text("doing"))
        .with("ageMillis", row.number("ageMillis"));
  }

  private static List<Object> keyOf(LogRecord row) {
    return List.of(HELD_ALIKE.stream().map(row::text).collect(toList()), row.is("inferred"));
  }

  private static LogRecord groupOf(LogRecord oldest) {
    LogRecord group = LogRecord.item();
    HELD_ALIKE.stream().filter(oldest::has).forEach(name -> group.with(name, oldest.text(name)));
    return oldest.is("inferred")
        ? group.with("inferred", true)
        : group.with("oldestMillis", oldest.number("ageMillis"));
  }

  public void drainTo(Consumer<LogRecord> sink) {
    for (LogRecord record; (record = unwritten.poll()) != null; ) {
      sink.accept(record);
    }
  }
}
