package dev.txhound.support.sql;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement's text with its secrets masked, and the effects of its commands in order. */
public final class Sql {
  /** A statement whose text was not seen. */
  public static final Sql UNSEEN = work();

  /** Setting, releasing or rolling back to a savepoint, through JDBC's own methods. */
  public static final Sql SAVEPOINT = work();

  static final int MAX_TEXT_LENGTH = 1000;
  private static final String STEERING =
      "(?is)(.*;)? ?(ROLLBACK|ABORT|SAVEPOINT|RELEASE|XA|PREPARE TRANSACTION)\\b.*";
  private static final int CACHE_SLOTS = 1024;
  private static final int LONGEST_CACHED = 4096;

  // Racy on purpose: entries are immutable, and a lost one is only parsed again.
  private static final @Nullable Cached[] cache = new Cached[CACHE_SLOTS];

  @SuppressWarnings({"unchecked", "rawtypes"})
  private static final Map.@Nullable Entry<Long, Sql>[] queriesByShape = new Map.Entry[CACHE_SLOTS];

  private final String text;
  private final List<Effect> effects;
  private final Effects named;
  private final Effects ofFailure;

  private final boolean isOneQuery;

  public final Locks locks;
  public final @Nullable Effect firstEffect;

  /** Of its text. */
  public final int hash;

  private Sql(String text, Effects named, Effects ofFailure, boolean isOneQuery, Locks locks) {
    this.locks = locks;
    this.isOneQuery = isOneQuery;
    this.text = text;
    this.named = named;
    this.ofFailure = ofFailure;
    this.effects = named.list();
    this.firstEffect = effects.isEmpty() ? null : effects.get(0);
    this.hash = text.hashCode();
  }

  private static Sql work() {
    Effects work = Effects.of(Effect.WORK);
    return new Sql("", work, work, false, Locks.NONE);
  }

  public static Sql of(String raw, Syntax syntax) {
    if (raw.length() > LONGEST_CACHED) {
      return ofShape(raw, syntax);
    }
    int slot = raw.hashCode() & (CACHE_SLOTS - 1);
    Cached cached = cache[slot];
    if (cached == null || cached.syntax != syntax || !cached.raw.equals(raw)) {
      cached = new Cached(raw, syntax, ofShape(raw, syntax));
      cache[slot] = cached;
    }
    return cached.sql;
  }

  /** A program that writes its values into its queries has few shapes of them. */
  private static Sql ofShape(String raw, Syntax syntax) {
    long shape = Lexer.shapeOf(raw, syntax);
    int slot = (int) shape & (CACHE_SLOTS - 1);
    Map.Entry<Long, Sql> known = queriesByShape[slot];
    if (known != null && known.getKey() == shape) {
      return known.getValue();
    }
    Sql parsed = parse(raw, syntax);
    // What another command does may depend on a value.
    if (parsed.isOneQuery) {
      queriesByShape[slot] = Map.entry(shape, parsed);
    }
    return parsed;
  }

  private static Sql parse(String raw, Syntax syntax) {
    Masking masking = new Masking(true);
    Commands commands = new Commands(syntax);
    BatchWords batchWords = syntax.has(Syntax.Trait.BATCHES) ? new BatchWords() : null;
    Locks.Reader locks = new Locks.Reader();
    Lexer lexer = new Lexer(raw, syntax);
    while (lexer.advance()) {
      commands.accept(lexer);
      locks.accept(lexer);
      masking.accept(lexer);
      if (batchWords != null) {
        batchWords.accept(lexer);
      }
    }
    Effects effects = commands.finish();
    Effects ofFailure = commands.effectsOfFailure();
    if (batchWords != null) {
      Batch batch = new Batch(batchWords.words);
      effects = batch.effects();
      ofFailure = batch.effectsOfFailure();
    }
    boolean isOneQuery = commands.isOneQuery() && effects.list().size() == 1;
    return new Sql(masking.finish(), effects, ofFailure, isOneQuery, locks.finish());
  }

  /** With the effects that it has if it fails. */
  public Sql failed() {
    return ofFailure == named ? this : new Sql(text, ofFailure, ofFailure, isOneQuery, locks);
  }

  /**
   * For one that the database has refused, in which any word may be a value that lacks its quotes.
   */
  public Sql withoutNames() {
    Masking masking = new Masking(false);
    for (Lexer lexer = new Lexer(text, Syntax.STANDARD); lexer.advance(); ) {
      masking.accept(lexer);
    }
    return new Sql(masking.finish(), named, ofFailure, isOneQuery, locks);
  }

  /** This statement with another behind it, as in a batch. */
  public Sql followedBy(Sql next) {
    boolean addsText = text.length() < MAX_TEXT_LENGTH && !text.endsWith(next.text);
    Effects joined = new Effects();
    joined.addAll(named);
    joined.addAll(next.named);
    return new Sql(
        addsText ? text + "; " + next.text : text,
        joined,
        joined,
        isOneQuery && next.isOneQuery,
        locks.and(next.locks));
  }

  public String text() {
    return text;
  }

  public boolean hasTextOf(Sql other) {
    return hash == other.hash && text.equals(other.text);
  }

  /** Whether it commits or undoes anything, which must never be cut short. */
  public boolean steersTransaction() {
    return this == SAVEPOINT || effects.stream().anyMatch(Effect::steers) || text.matches(STEERING);
  }

  /**
   * Whether it only reads or changes rows, and so leaves nothing half done in its session if it
   * fails.
   */
  public boolean isOneQuery() {
    return isOneQuery;
  }

  public List<Effect> effects() {
    return effects;
  }

  /** The hash of the transaction's or savepoint's name that goes with an effect, or zero. */
  public int nameAt(int effect) {
    return named.nameAt(effect);
  }

  private static final class Cached {
    final String raw;
    final Syntax syntax;
    final Sql sql;

    Cached(String raw, Syntax syntax, Sql sql) {
      this.raw = raw;
      this.syntax = syntax;
      this.sql = sql;
    }
  }
}
