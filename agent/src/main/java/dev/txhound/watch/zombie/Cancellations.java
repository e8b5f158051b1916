package dev.txhound.watch.zombie;

import dev.txhound.analysis.stack.Stacks;
import dev.txhound.log.LogRecord;
import dev.txhound.log.field.CancellationsFields;
import dev.txhound.support.Sum;
import dev.txhound.support.sql.Sql;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Counts the running statements that were really stopped. */
public final class Cancellations {
  /** Who or what stopped a statement or a call. */
  public enum Reason {
    APPLICATION,
    QUERY_TIMEOUT,
    SERVER,
    CLIENT_GONE,
    INTERRUPT,
    DEADLINE,
    CALL_TIMEOUT;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  private static final int MAX_KINDS = 1000;

  private final Stacks stacks;

  /** Keyed by reason, SQL and site. */
  private final Map<List<String>, Sum> counts = new ConcurrentHashMap<>();

  public Cancellations(Stacks stacks) {
    this.stacks = stacks;
  }

  /** Called on the thread that ran the statement. */
  public void add(Reason reason, Sql sql) {
    List<String> key = List.of(reason.toString(), sql.text(), stacks.opener().site.toString());
    if (counts.size() >= MAX_KINDS && !counts.containsKey(key)) {
      key = List.of(reason.toString(), "other", "other");
    }
    counts.computeIfAbsent(key, absent -> new Sum()).add(1);
  }

  public void drainTo(Consumer<LogRecord<?>> sink) {
    counts.forEach(
        (key, counter) -> {
          long count = counter.drain();
          if (count > 0) {
            sink.accept(
                new LogRecord<>(CancellationsFields.TYPE)
                    .with(CancellationsFields.CAUSE, key.get(0))
                    .with(CancellationsFields.SQL, key.get(1))
                    .with(CancellationsFields.SITE, key.get(2))
                    .with(CancellationsFields.COUNT, count));
          }
        });
  }

  public long total(Reason reason) {
    return counts.entrySet().stream()
        .filter(kind -> kind.getKey().get(0).equals(reason.toString()))
        .mapToLong(kind -> kind.getValue().total())
        .sum();
  }
}
