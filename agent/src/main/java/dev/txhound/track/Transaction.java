package dev.txhound.track;

import dev.txhound.sql.Sql;
import dev.txhound.stack.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One open transaction. The thread that uses its connection writes it, and any thread reads it. */
public final class Transaction {
  private static final int MAX_STATEMENTS = 10;

  final SiteTotals totals;
  private final long beganNanos;
  private final @Nullable Sql[] statements = new Sql[MAX_STATEMENTS];
  private final AtomicBoolean ended = new AtomicBoolean();
  private volatile @Nullable Worker owner;
  private final AtomicReference<@Nullable Object> notes = new AtomicReference<>();
  private boolean inDriver;

  /** False while only a borrowed connection in manual-commit mode makes this a transaction. */
  boolean openInDatabase;

  boolean doomed;
  long dbNanos;
  long ioNanos;

  Transaction(SiteTotals totals, long beganNanos) {
    this.totals = totals;
    this.beganNanos = beganNanos;
  }

  public Site site() {
    return totals.site;
  }

  public long ageNanos(long nowNanos) {
    return nowNanos - beganNanos;
  }

  /** Null once it has ended, or its connection is back in the pool. */
  public @Nullable Worker owner() {
    return ended.get() ? null : owner;
  }

  void setOwner(@Nullable Worker worker) {
    owner = worker;
  }

  /** True for the first caller only: a connection can be closed from another thread. */
  boolean end() {
    return ended.compareAndSet(false, true);
  }

  void ran(Sql sql) {
    for (int i = 0; i < statements.length && !sql.text().isEmpty(); i++) {
      Sql earlier = statements[i];
      if (earlier == null) {
        statements[i] = sql;
        return;
      }
      if (earlier.text().equals(sql.text())) {
        return;
      }
    }
  }

  /** Its first distinct statements, masked. */
  public List<String> sql() {
    List<String> texts = new ArrayList<>();
    for (Sql sql : statements) {
      if (sql != null) {
        texts.add(sql.text());
      }
    }
    return texts;
  }

  public void enteredDriver() {
    inDriver = true;
  }

  public void spentInDatabase(long nanos) {
    inDriver = false;
    dbNanos += nanos;
  }

  /** Another thread may see this late, which only blurs the wording of a finding. */
  public boolean isInDriver() {
    return inDriver;
  }

  /** A place for what the rules remember about it. */
  public AtomicReference<@Nullable Object> notes() {
    return notes;
  }
}
