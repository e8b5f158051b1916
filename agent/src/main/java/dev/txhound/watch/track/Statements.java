package dev.txhound.watch.track;

import static java.util.Objects.requireNonNull;

import dev.txhound.support.KeyedTable;
import dev.txhound.support.sql.Sql;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first distinct statements of a hold. Each list remembers the longer one that was last made of
 * it, so the holds of a connection that repeats its work allocate none.
 */
final class Statements {
  private static final int MAX = 10;

  private final @Nullable Statements earlier;
  private final Sql last;

  /** One past {@link #MAX} where the last is the latest of those for which there was no room. */
  private final int size;

  final long hash;

  /** Racy: a miss only makes it again. */
  private @Nullable Statements longer;

  /** An empty list. */
  Statements() {
    earlier = null;
    last = Sql.UNSEEN;
    size = 0;
    hash = 0;
  }

  private Statements(Statements earlier, Sql last) {
    this.earlier = earlier;
    this.last = last;
    this.size = earlier.size + 1;
    this.hash = KeyedTable.mix(earlier.hash, last.hash);
  }

  /** Itself if the statement is not new to it. */
  Statements with(Sql sql) {
    Statements known = longer;
    if (known != null && known.last == sql) {
      return known;
    }
    for (Statements list = this; list != null; list = list.earlier) {
      // The empty list ends in the statement that has no text.
      if (list.last == sql || list.last.hasTextOf(sql)) {
        return this;
      }
    }
    Statements kept = kept();
    known = new Statements(kept, sql);
    kept.longer = known;
    return known;
  }

  private Statements kept() {
    return size > MAX ? requireNonNull(earlier) : this;
  }

  /** With the same hash, since the hold has still run the same. */
  Statements showing(Sql refused, Sql shown) {
    return earlier == null
        ? this
        : new Statements(
            this, earlier.showing(refused, shown), last.hasTextOf(refused) ? shown : last);
  }

  private Statements(Statements like, Statements earlier, Sql last) {
    this.earlier = earlier;
    this.last = last;
    this.size = like.size;
    this.hash = like.hash;
  }

  boolean name(long tables) {
    return earlier != null && (last.locks.conflictsWith(0, tables) || earlier.name(tables));
  }

  List<String> texts() {
    List<String> texts = earlier == null ? new ArrayList<>() : earlier.texts();
    String text = size > MAX ? "other" : last.text();
    if (earlier != null && !texts.contains(text)) {
      texts.add(text);
    }
    return texts;
  }
}
