package dev.txhound.watch.track;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.Opener.Trait;
import dev.txhound.support.Site;
import dev.txhound.support.sql.Sql;
import dev.txhound.watch.caller.Request;
import dev.txhound.watch.caller.RequestPart;
import dev.txhound.watch.caller.Span;
import dev.txhound.watch.caller.TestRun;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * A transaction or a lease. The thread of the work that holds it writes it, and any thread reads
 * it.
 */
public abstract class Hold {
  /** What the rules remember about it. */
  public interface Notes {}

  static final int UNTIMED = -1;

  // Two holds are made for each transaction, so they have no atomic objects of their own.
  private static final AtomicIntegerFieldUpdater<Hold> ENDED =
      AtomicIntegerFieldUpdater.newUpdater(Hold.class, "ended");
  private static final AtomicReferenceFieldUpdater<Hold, @Nullable Notes> NOTES =
      AtomicReferenceFieldUpdater.newUpdater(Hold.class, Notes.class, "notes");
  private static final AtomicReferenceFieldUpdater<Hold, @Nullable Holder> OWNER =
      AtomicReferenceFieldUpdater.newUpdater(Hold.class, Holder.class, "owner");

  public final Session session;

  /** Who first used the connection, which is not always who declared the transaction. */
  @SuppressWarnings("NullAway.Init") // It is given one before anybody sees it.
  Opening opening;

  boolean isTools;
  Openers.Certainty certainty = Openers.Certainty.KNOWN;

  /** False for a transaction that shares the sample of its lease. */
  boolean isSample;

  /** What is known of its opener without a walk. */
  long guessKey;

  /**
   * Null unless a manager's transaction, which began before it, was declared by the application.
   */
  @Nullable Opening declaredAt;

  public final long beganNanos;
  private Statements statements;
  private volatile int ended;
  private volatile @Nullable Notes notes;
  private volatile @Nullable Holder owner;
  private int statementCount;

  @Nullable List<String> beginStack;

  /**
   * The span in which it began, for the verdicts of other threads. Null once it has had its last.
   */
  @Nullable Span span;

  long dbNanos;

  /** For how many holds its time in the database is a sample: none, some, or {@link #UNTIMED}. */
  int standsFor;

  /** The statement that is running. Another thread may see it late. */
  @Nullable Sql runningSql;

  /** When its connection last did something. */
  long usedNanos;

  long ioNanos;
  private @Nullable TestRun test;
  private @Nullable RequestPart requestPart;

  Hold(Session session, long beganNanos) {
    this.beganNanos = beganNanos;
    this.usedNanos = beganNanos;
    this.session = session;
    this.statements = session.noStatements;
  }

  final void openedBy(Opening by, Openers.Certainty howWell) {
    opening = by;
    isTools = by.opener.is(Trait.TOOL);
    certainty = howWell;
  }

  final void namedBy(Opening better) {
    if (declaredAt != null) {
      declaredAt = better;
    } else {
      openedBy(better, Openers.Certainty.KNOWN);
    }
  }

  /** The one that gives it its site. */
  final Opening naming() {
    return declaredAt != null ? declaredAt : opening;
  }

  final HoldSite place() {
    return naming().place;
  }

  final boolean awaitsDeclaration() {
    return naming().declaration == Opening.Declaration.AWAITED;
  }

  /** Whether a library or a container opened it, so that no line of the application's did. */
  public boolean isContainers() {
    Opening naming = naming();
    return !naming.opener.is(Trait.SURELY_OWN) && naming.declaration != Opening.Declaration.FOUND;
  }

  /** Its site as the first baselines with chains named it, by the stack of its begin alone. */
  public Site siteByStack() {
    return (declaredAt != null && declaredAt.opener.is(Trait.OWN) ? declaredAt : opening)
        .opener
        .site;
  }

  public Site site() {
    return place().site;
  }

  /** Whether its site only stands in for one that is yet to be found. */
  public boolean awaitsSite() {
    return (certainty == Openers.Certainty.PENDING && declaredAt == null) || awaitsDeclaration();
  }

  /** Whether its site is a guess. */
  public boolean mayHaveOtherSite() {
    return declaredAt == null
        && (certainty == Openers.Certainty.PENDING || certainty == Openers.Certainty.GUESSED);
  }

  /** Finds its site now, from the stack of the calling thread, which works for it. */
  public void settleSite() {
    session.tracker.openers.settle(this);
  }

  /** A finding is about to name its site, which these frames of its work may show to be wrong. */
  public void confirmSite(CallStack stack) {
    session.tracker.openers.confirm(this, stack);
  }

  /** Equal for holds that began at one place and have run the same statements so far. */
  public long kind() {

    return (awaitsSite() ? 0 : place().id) + 2 * statements.hash + (this instanceof Lease ? 1 : 0);
  }

  /** Its site as the first baselines named it. */
  public Site formerSite() {
    return opening.opener.formerSite.get();
  }

  public long ageNanos(long nowNanos) {
    return nowNanos - beganNanos;
  }

  /** Its age, or once it has ended how long it lasted. */
  public long spanNanos(long nowNanos) {
    return (hasEnded() ? usedNanos : nowNanos) - beganNanos;
  }

  /** For how long nothing has run on its connection. */
  public long idleNanos(long nowNanos) {
    return session.inDriver || (this instanceof Lease && session.transaction() != null)
        ? 0
        : Math.max(0, nowNanos - usedNanos);
  }

  /** Its time in the database and in I/O so far. */
  public long spentNanos() {
    return dbNanos + ioNanos;
  }

  /** The stack on which it began. If none was taken, the next hold from the same line gets one. */
  public @Nullable List<String> beginStack() {
    if (beginStack == null) {
      place().wantsStack = true;
    }
    return beginStack;
  }

  /** Null unless its connection is out of a pool. */
  public @Nullable Lease lease() {
    Lease lease = session.leaseState.lease();
    // A verdict may come after its end, when the connection is another borrower's.
    return lease != null && hasEnded() && lease.beganNanos - usedNanos > 0 ? null : lease;
  }

  /** The server's id of its connection, or zero. */
  public int backendPid() {
    return session.database.backendPid();
  }

  /** A tool's own hold breaks no rule. */
  public boolean isExempt() {
    return isTools;
  }

  void usedFor(Holder holder) {
    test = holder.test();
    requestPart = holder.requestPart();
  }

  /** The request for which its connection was used last. */
  public @Nullable Request request() {
    RequestPart part = requestPart;
    return part == null ? null : part.ongoingRequest();
  }

  public @Nullable Span span() {
    return span;
  }

  /** That of the calling thread's span, or else of the one in which it began. */
  public @Nullable String traceId() {
    return session.tracker.tracers.traceIdOr(span);
  }

  /** The test that used its connection last. */
  public @Nullable TestRun test() {
    return test;
  }

  /** Whether a transaction manager has its connection. */
  public boolean isEnlisted() {
    return session.leaseState.isEnlisted();
  }

  /** Null once it has ended, or its connection is back in the pool. */
  public final @Nullable Holder owner() {
    return hasEnded() ? null : owner;
  }

  void setOwner(@Nullable Holder holder) {
    OWNER.lazySet(this, holder);
  }

  /** True for the first caller only: a connection can be closed from another thread. */
  boolean end() {
    return ENDED.compareAndSet(this, 0, 1);
  }

  public boolean hasEnded() {
    return ended != 0;
  }

  /** The calling thread runs a statement, which may be the one that has opened it. */
  void ran(Sql sql, boolean opens) {
    statementCount++;
    Statements before = statements;
    statements = before.with(sql);
    if ((statements != before || statementCount == 1) && certainty != Openers.Certainty.KNOWN) {
      session.tracker.openers.sample.ran(this, sql, opens);
    }
    if (statementCount == 1 && awaitsDeclaration()) {
      session.tracker.openers.findDeclaration(this, sql.hash);
    }
  }

  void refused(Sql sql, Sql shown) {
    statements = statements.showing(sql, shown);
  }

  /** As far as its first statements show. */
  boolean hasNamed(long tables) {
    return statements.name(tables);
  }

  public int statementCount() {
    return statementCount;
  }

  /** Its first distinct statements, masked. */
  public List<String> sql() {
    return statements.texts();
  }

  public void spentInIo(long nanos) {
    ioNanos += nanos;
    // The driver was reading the application's stream, and its whole call will be booked.
    dbNanos -= session.inDriver ? nanos : 0;
  }

  /** For a driver's I/O outside of the calls that are hooked. */
  public void spentInDatabase(long startNanos) {
    if (!session.inDriver) {
      session.leftDriver(startNanos);
    }
  }

  /** Another thread may see this late, which only blurs the wording of a finding. */
  public boolean isInDriver() {
    return session.inDriver;
  }

  public @Nullable Notes notes() {
    return notes;
  }

  /** The first to be given stay. */
  public void offerNotes(Notes first) {
    NOTES.compareAndSet(this, null, first);
  }
}
