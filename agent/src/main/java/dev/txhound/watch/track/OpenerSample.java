package dev.txhound.watch.track;

import static java.util.Objects.requireNonNull;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.Frame;
import dev.txhound.analysis.stack.Opener;
import dev.txhound.analysis.stack.Opener.Trait;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.support.KeyedTable;
import dev.txhound.support.library.Role;
import dev.txhound.support.sample.Budget;
import dev.txhound.support.sample.Sampling;
import dev.txhound.support.sample.Walks;
import dev.txhound.support.sql.Sql;
import dev.txhound.watch.track.Openers.Certainty;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds an opener by a walk. Past the budget only a sample of holds gets one, and the others go by
 * their first statement.
 */
final class OpenerSample {
  private static final class Ran extends KeyedTable.Entry {
    final Opening by;

    Ran(long key, Opening by) {
      super(key);
      this.by = by;
    }
  }

  private static final int MAX_CALLED = 2000;

  private final Stacks stacks;
  private final Places places;
  private final Budget budget;
  private final Sampling sampling = new Sampling(0, true);
  private final Walks<Opening> lateWalks;

  /** By a hold's first statement, and by its place with any later one. */
  private final KeyedTable<Ran> byStatement = new KeyedTable<>();

  /** The methods of libraries that were seen to take a hold for their callers. */
  private final Set<String> takers = ConcurrentHashMap.newKeySet();

  private volatile @Nullable Opening standIn;

  OpenerSample(Stacks stacks, Places places) {
    this.stacks = stacks;
    this.places = places;
    this.budget = stacks.budget();
    this.lateWalks = stacks.walks();
  }

  /**
   * For a hold that the calling thread is taking.
   *
   * @param key stands for what is known of its opener without a walk
   */
  void assign(Hold hold, Holder holder, @Nullable Lease under, long key, boolean mayGuess) {
    hold.guessKey = KeyedTable.mix(hold instanceof Lease ? 2 : 3, key);
    Opening anybody = standIn;
    boolean followsLease =
        under != null && under.certainty != Certainty.KNOWN && under.statementCount() == 0;
    hold.isSample = !followsLease;
    // A later walk could not tell the opener of a hold from that of the one around it.
    if (mayGuess
        && anybody != null
        && holder.current() == under
        && (followsLease
            ? requireNonNull(under).certainty != Certainty.WALKED
            : !budget.take() && sampling.skips())) {
      hold.openedBy(anybody, Certainty.PENDING);
      return;
    }
    Opening walked = places.opening(stacks.opener());
    if (!walked.opener.is(Trait.TOOL)) {
      standIn = anybody == null ? walked : anybody;
      if (walked.opener.called != null && takers.size() < MAX_CALLED) {
        takers.add(walked.opener.called);
      }
    }
    hold.openedBy(walked, Certainty.WALKED);
  }

  /** Does not wait for a first statement. */
  void settle(Hold hold) {
    if (hold.certainty == Certainty.PENDING) {
      hold.openedBy(byLateWalk(0), Certainty.GUESSED);
    }
  }

  /** Corrects a guess where the stack of the hold's work shows better. */
  void confirm(Hold hold, CallStack stack) {
    Opener taker = hold.mayHaveOtherSite() ? takerIn(stack) : null;
    if (taker != null && !taker.site.methodId().equals(hold.opening.opener.site.methodId())) {
      hold.openedBy(places.opening(taker), Certainty.GUESSED);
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
          known != null && !known.by.opener.is(Trait.TOOL)
              ? known.by
              : opens ? places.opening(stacks.opener()) : byLateWalk(key),
          Certainty.GUESSED);
    }
  }

  private void ranLater(Hold hold, Sql sql) {
    long key = KeyedTable.mix(hold.opening.place.id, sql.hash);
    if (byStatement.get(key) == null) {
      Opening guessed = hold.opening;
      if (hold.certainty == Certainty.GUESSED) {
        hold.confirmSite(stacks.capture());
      }
      if (hold.opening.equals(guessed)) {
        byStatement.put(new Ran(key, guessed));
      }
    }
  }

  /** The key is zero where nothing tells one opener from another. */
  private Opening byLateWalk(long key) {
    Opening guessed = key == 0 ? null : lateWalks.guess(key);
    // A tool's hold breaks no rule, and no guess excuses anything.
    return guessed != null && !guessed.opener.is(Trait.TOOL)
        ? guessed
        : lateWalks.find(
            key,
            any -> true,
            () -> {
              Opener nearest = stacks.opener();
              Opener taker = nearest.is(Trait.TOOL) ? null : takerIn(stacks.capture());
              return places.opening(taker == null ? nearest : taker);
            });
  }

  /**
   * The outermost frame of the application that is inside a call of a taker, or that an interceptor
   * of transactions has called.
   */
  private @Nullable Opener takerIn(CallStack stack) {
    Frame found = null;
    Frame application = null;
    boolean isCalled = false;
    for (Frame frame : stack.frames()) {
      if (stack.isApplication(frame)) {
        found = isCalled ? frame : found;
        application = frame;
        isCalled = false;
      } else if (frame.has(Role.TRANSACTION_INTERCEPTOR)) {
        found = application != null ? application : found;
      } else {
        isCalled |= takers.contains(frame.className() + "." + frame.method());
      }
    }
    return found == null ? null : stacks.openerAt(found.element());
  }
}
