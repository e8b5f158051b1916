package dev.txhound.watch.track;

import static java.util.Objects.requireNonNull;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.CallingLines;
import dev.txhound.analysis.stack.Frames;
import dev.txhound.analysis.stack.Opener;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.support.KeyedTable;
import dev.txhound.support.Site;
import dev.txhound.support.config.CurrentOptions;
import dev.txhound.support.sample.Budget;
import dev.txhound.support.sample.Sampling;
import dev.txhound.support.sample.Walks;
import dev.txhound.support.sql.Sql;
import dev.txhound.watch.track.Opening.Declaration;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds who takes each hold. Where no line or method has announced itself, that takes a walk. Past
 * the budget only a sample gets one, and the others go by their first statement.
 */
public final class Openers {
  /** How well a hold's opener is known. */
  enum Certainty {
    KNOWN,
    /** By a walk, and what the hold runs is remembered for it. */
    WALKED,
    /** It stands in, until the hold's first statement tells. */
    PENDING,
    GUESSED
  }

  private static final class Ran extends KeyedTable.Entry {
    final Opening by;

    Ran(long key, Opening by) {
      super(key);
      this.by = by;
    }
  }

  private static final int MAX_PLACES = 2000;
  private static final int MAX_CALLED = 2000;

  private final CurrentOptions options;
  private final Stacks stacks;
  private final Map<String, HoldSite> places = new ConcurrentHashMap<>();

  private final Budget budget;
  private final Sampling sampling = new Sampling(0, true);
  private final Walks<Opening> lateWalks;
  private final Walks<Optional<HoldSite>> declarations;

  /** By a hold's first statement, and by its place with any later one. */
  private final KeyedTable<Ran> byStatement = new KeyedTable<>();

  /** The methods of libraries that were seen to take a hold for their callers. */
  private final Set<String> takers = ConcurrentHashMap.newKeySet();

  private volatile @Nullable Opening standIn;

  /** Racy: one that is lost is only made again. */
  private @Nullable Opening[] byCallingLine = new Opening[0];

  Openers(CurrentOptions options, Stacks stacks) {
    this.options = options;
    this.stacks = stacks;
    this.budget = stacks.budget();
    this.lateWalks = stacks.walks();
    this.declarations = stacks.walks();
  }

  /** For a hold that the calling thread is taking, and that nobody else has seen yet. */
  void assign(Hold hold, Holder holder, @Nullable Lease under) {
    boolean mayGuess = !options.get().needsExactSites(hold instanceof Transaction);
    if (under != null && under.isBeingLent && (mayGuess || under.certainty != Certainty.PENDING)) {
      hold.guessKey = KeyedTable.mix(under.guessKey, 1);
      hold.openedBy(under.opening, under.certainty);
      return;
    }
    int line = holder.callingLine();
    Opening announced = line == CallingLines.NONE ? null : atLine(line);
    if (announced != null && !stacks.origins().isLaunchers(announced.opener.site.className())) {
      hold.openedBy(announced, Certainty.KNOWN);
    } else if (holder.orderedBy != null) {
      hold.openedBy(opening(holder.orderedBy), Certainty.KNOWN);
    } else {
      assignUnannounced(hold, holder, under, mayGuess);
    }
  }

  private Opening atLine(int line) {
    @Nullable Opening[] all = byCallingLine;
    Opening known = line < all.length ? all[line] : null;
    if (known == null) {
      known = opening(stacks.openerAt(line));
      all = line < all.length ? all : Arrays.copyOf(all, 2 * line);
      all[line] = known;
      byCallingLine = all;
    }
    return known;
  }

  private void assignUnannounced(
      Hold hold, Holder holder, @Nullable Lease under, boolean mayGuess) {
    Lease lease = hold instanceof Lease ? (Lease) hold : under;
    Pool pool = lease == null ? null : lease.pool;
    DeclaredOpener declared = holder.local == null || pool == null ? null : holder.local.known;
    Opening known = declared == null ? null : declared.recall(hold.getClass(), pool);
    if (known != null) {
      hold.openedBy(known, Certainty.KNOWN);
      return;
    }
    long kind = hold instanceof Lease ? 2 : 3;
    if (holder.beginningLine != CallingLines.NONE && mayGuess) {
      long key = KeyedTable.mix(kind << 32, holder.beginningLine);
      hold.openedBy(opening(stacks.likelyOpener(key)), Certainty.KNOWN);
      return;
    }
    hold.guessKey = KeyedTable.mix(kind, declared == null ? 0 : declared.hashCode());
    Opening anybody = standIn;
    boolean followsLease =
        under != null && under.certainty != Certainty.KNOWN && under.statementCount() == 0;
    hold.isSample = !followsLease;
    // A later walk could not tell the opener of a hold from that of the one around it.
    if (mayGuess
        && anybody != null
        && (declared == null || declared.isShared())
        && holder.current() == under
        && (followsLease
            ? requireNonNull(under).certainty != Certainty.WALKED
            : !budget.take() && sampling.skips())) {
      hold.openedBy(anybody, Certainty.PENDING);
      return;
    }
    Opening walked = opening(stacks.opener());
    if (declared != null) {
      declared.learn(hold.getClass(), requireNonNull(pool), walked);
    }
    if (!walked.opener.isTool) {
      standIn = anybody == null ? walked : anybody;
      if (walked.opener.called != null && takers.size() < MAX_CALLED) {
        takers.add(walked.opener.called);
      }
    }
    hold.openedBy(walked, Certainty.WALKED);
  }

  /** For a manager that begins a transaction with no connection. */
  public Opening ofBeginning(Holder holder, @Nullable DeclaredOpener declared) {
    Opening known = declared == null ? null : declared.recall(Transaction.class, null);
    if (known != null) {
      return known;
    }
    int line = holder.beginningLine;
    holder.beginningLine = CallingLines.NONE;
    Opening walked =
        opening(
            line == CallingLines.NONE || options.get().needsExactSites(true)
                ? stacks.opener()
                : stacks.likelyOpener(KeyedTable.mix(0, line)));
    if (declared == null) {
      return walked;
    }
    Opening named = asDeclared(walked, declared);
    declared.learn(Transaction.class, null, named);
    return named;
  }

  /**
   * A manager has opened this as it began. Its stack may have shown no method of the application,
   * as on an executor, or a nearer one, as in its own subclass of the manager.
   */
  public void fetchedFor(DeclaredOpener declared, Transaction fetched) {
    if (declared.site != null && declared.place != fetched.place() && !fetched.hasEnded()) {
      Lease lease = fetched.lease();
      fetched.namedBy(asDeclared(fetched.naming(), declared));
      if (lease != null && lease.statementCount() == 0) {
        lease.namedBy(asDeclared(lease.naming(), declared));
      }
    }
  }

  private Opening asDeclared(Opening walked, DeclaredOpener declared) {
    if (declared.site == null || walked.opener.isTool) {
      return walked;
    }
    HoldSite place = declared.place != null ? declared.place : placeOf(declared.site);
    declared.place = place;
    return new Opening(walked.opener, place, Declaration.FOUND);
  }

  /** A container begins one for the method that it is about to call, as for a timer. */
  public Opening ofGlobalBeginning(Holder holder) {
    Opening begun = ofBeginning(holder, null);
    return begun.opener.isSurelyApplication
        ? begun
        : new Opening(begun.opener, begun.place, Declaration.AWAITED);
  }

  /**
   * The calling thread may now be inside the method for which the hold was begun.
   *
   * @param statement the hash of its first one, or zero where nothing may be guessed
   */
  void findDeclaration(Hold hold, long statement) {
    Opening begun = hold.naming();
    long key = KeyedTable.mix(begun.place.id, statement);
    Optional<HoldSite> found =
        statement == 0 || options.get().needsExactSites(hold instanceof Transaction)
            ? null
            : declarations.guess(key);
    declare(
        hold,
        found != null
            ? found
            : declarations.find(key, any -> true, () -> declarationIn(stacks.capture(), begun)));
  }

  private Optional<HoldSite> declarationIn(CallStack stack, Opening begun) {
    return Optional.ofNullable(stacks.calledByContainer(stack, begun.opener.lacksProxy))
        .map(this::placeOf);
  }

  private static void declare(Hold hold, Optional<HoldSite> method) {
    Opening begun = hold.naming();
    if (method.isPresent()) {
      hold.namedBy(new Opening(begun.opener, method.get(), Declaration.FOUND));
    }
  }

  /**
   * The calling thread runs a statement that is new to the hold.
   *
   * @param opens whether the hold has begun with it
   */
  void ran(Hold hold, Sql sql, boolean opens) {
    if (hold.statementCount() > 1) {
      ranLater(hold, sql);
      return;
    }
    long key = KeyedTable.mix(hold.guessKey, sql.hash);
    Ran known = byStatement.get(key);
    if (hold.certainty == Certainty.WALKED) {
      boolean agrees = known == null || known.by.place == hold.opening.place;
      if (known == null || !agrees) {
        byStatement.put(new Ran(key, hold.opening));
      }
      if (!agrees || hold.isSample) {
        sampling.looked(agrees);
      }
    } else if (hold.certainty == Certainty.PENDING) {
      hold.openedBy(
          known != null && !known.by.opener.isTool
              ? known.by
              : opens ? opening(stacks.opener()) : byLateWalk(key),
          Certainty.GUESSED);
    }
  }

  private void ranLater(Hold hold, Sql sql) {
    long key = KeyedTable.mix(hold.opening.place.id, sql.hash);
    if (byStatement.get(key) == null) {
      Opening guessed = hold.opening;
      if (hold.certainty == Certainty.GUESSED) {
        confirm(hold, stacks.capture());
      }
      if (hold.opening.equals(guessed)) {
        byStatement.put(new Ran(key, guessed));
      }
    }
  }

  /** The calling thread is about to do something that a finding may come of. */
  public void settle(Hold hold) {
    if (hold.certainty == Certainty.PENDING) {
      hold.openedBy(byLateWalk(0), Certainty.GUESSED);
    }
    if (hold.awaitsDeclaration()) {
      findDeclaration(hold, 0);
    }
  }

  /** The hold has run no statement. */
  void ended(Hold hold) {
    ran(hold, Sql.UNSEEN, false);
  }

  /** The key is zero where nothing tells one opener from another. */
  private Opening byLateWalk(long key) {
    Opening guessed = key == 0 ? null : lateWalks.guess(key);
    // A tool's hold breaks no rule, and no guess excuses anything.
    return guessed != null && !guessed.opener.isTool
        ? guessed
        : lateWalks.find(
            key,
            any -> true,
            () -> {
              Opener nearest = stacks.opener();
              StackTraceElement taker = nearest.isTool ? null : takerIn(stacks.capture());
              return opening(taker == null ? nearest : stacks.openerAt(taker));
            });
  }

  private @Nullable StackTraceElement takerIn(Frames stack) {
    return stacks.snapshot(stack.elements().toArray(new StackTraceElement[0])).callerOfAny(takers);
  }

  /** Corrects a guess where the stack of the hold's work shows better. Any thread may call. */
  void confirm(Hold hold, Frames stack) {
    if (hold.awaitsDeclaration() && stack instanceof CallStack) {
      declare(hold, declarationIn((CallStack) stack, hold.naming()));
    }
    if (!hold.mayHaveOtherSite()) {
      return;
    }
    StackTraceElement taker = takerIn(stack);
    if (taker != null
        && !stack.siteOf(taker).methodId().equals(hold.opening.opener.site.methodId())) {
      hold.openedBy(opening(stacks.openerAt(taker)), Certainty.GUESSED);
    }
  }

  private Opening opening(Opener opener) {
    return new Opening(
        opener,
        placeOf(opener.site),
        opener.lacksProxy && !opener.isTool ? Declaration.AWAITED : Declaration.ON_STACK);
  }

  HoldSite placeOf(Site site) {
    HoldSite known = places.get(site.toString());
    if (known != null) {
      return known;
    }
    HoldSite made = new HoldSite(places.size() < MAX_PLACES ? site : Site.OTHERS);
    return Objects.requireNonNullElse(places.putIfAbsent(made.site.toString(), made), made);
  }

  Collection<HoldSite> places() {
    return places.values();
  }
}
