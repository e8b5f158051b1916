package dev.txhound.watch.track;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.CallingLines;
import dev.txhound.analysis.stack.Opener;
import dev.txhound.analysis.stack.Opener.Trait;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.support.KeyedTable;
import dev.txhound.support.config.CurrentOptions;
import dev.txhound.support.sample.Walks;
import dev.txhound.watch.track.Opening.Declaration;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds who takes each hold: the line that has announced its call, else the method or line for
 * which a framework is beginning a transaction, and else whom the {@link OpenerSample} finds.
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

  /** One of the {@link CallingLines}. */
  private final class Line {
    final Opener opener;
    final DeclaredOpener asBeginning;

    /** Null until it has called JDBC itself, so that no other line takes a place. Racy. */
    @Nullable Opening opening;

    Line(int number) {
      opener = stacks.openerAt(number);
      asBeginning = DeclaredOpener.ofBeginning(opener.site);
    }
  }

  final Places places = new Places();
  final OpenerSample sample;
  private final CurrentOptions options;
  private final Stacks stacks;
  private final Walks<Optional<HoldSite>> declarations;

  /** Racy: one that is lost is only made again. */
  private @Nullable Line[] lines = new Line[0];

  Openers(CurrentOptions options, Stacks stacks) {
    this.options = options;
    this.stacks = stacks;
    this.sample = new OpenerSample(stacks, places);
    this.declarations = stacks.walks();
  }

  /** For a hold that the calling thread is taking, and that nobody else has seen yet. */
  void assign(Hold hold, Holder holder, @Nullable Lease under) {
    if (under != null
        && under.isBeingLent
        && (under.certainty != Certainty.PENDING || mayGuess(hold))) {
      hold.guessKey = KeyedTable.mix(under.guessKey, 1);
      hold.openedBy(under.opening, under.certainty);
      return;
    }
    Opening announced = announcedBy(holder);
    if (announced != null) {
      hold.openedBy(announced, Certainty.KNOWN);
      return;
    }
    Lease lease = hold instanceof Lease ? (Lease) hold : under;
    Pool pool = lease == null ? null : lease.pool;
    DeclaredOpener declared = pool == null ? null : declaredBy(holder);
    Opening known = declared == null ? null : declared.recall(hold.getClass(), pool);
    if (known != null) {
      hold.openedBy(known, Certainty.KNOWN);
    } else if (declared == null) {
      sample.assign(hold, holder, under, 0, mayGuess(hold));
    } else {
      sample.assign(
          hold, holder, under, declared.hashCode(), declared.isShared() && mayGuess(hold));
      if (hold.certainty == Certainty.WALKED) {
        declared.learn(hold.getClass(), pool, hold.opening);
      }
    }
  }

  private boolean mayGuess(Hold hold) {
    return !options.get().needsExactSites(hold instanceof Transaction);
  }

  private @Nullable Opening announcedBy(Holder holder) {
    int number = holder.line.inJdbc();
    Line line = number == CallingLines.NONE ? null : line(number);
    if (line != null && !stacks.origins().isLaunchers(line.opener.site.className())) {
      if (line.opening == null) {
        line.opening = places.opening(line.opener);
      }
      return line.opening;
    }
    Opener orderer = holder.orderedBy;
    return orderer == null ? null : places.opening(orderer);
  }

  private @Nullable DeclaredOpener declaredBy(Holder holder) {
    ManagedTransaction local = holder.local();
    return local != null && local.isBeginning ? local.known : beginningAt(holder.line.beginning());
  }

  private @Nullable DeclaredOpener beginningAt(int number) {
    return number == CallingLines.NONE ? null : line(number).asBeginning;
  }

  private Line line(int number) {
    @Nullable Line[] all = lines;
    Line known = number < all.length ? all[number] : null;
    if (known == null) {
      known = new Line(number);
      all = number < all.length ? all : Arrays.copyOf(all, 2 * number);
      all[number] = known;
      lines = all;
    }
    return known;
  }

  /** For a manager that begins a transaction with no connection. */
  public Opening ofBeginning(@Nullable DeclaredOpener declared) {
    Opening known = declared == null ? null : declared.recall(Transaction.class, null);
    if (known != null) {
      return known;
    }
    Opening walked = places.opening(stacks.opener());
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
    if (declared.site == null || walked.opener.is(Trait.TOOL)) {
      return walked;
    }
    HoldSite place = declared.place != null ? declared.place : places.of(declared.site);
    declared.place = place;
    return new Opening(walked.opener, place, Declaration.FOUND);
  }

  /** A container begins one for the method that it is about to call, as for a timer. */
  public Opening ofGlobalBeginning(int line) {
    Opening begun = ofBeginning(beginningAt(line));
    return begun.opener.is(Trait.SURELY_OWN)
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
    Optional<HoldSite> found = statement == 0 || !mayGuess(hold) ? null : declarations.guess(key);
    declare(
        hold,
        found != null
            ? found
            : declarations.find(key, any -> true, () -> declarationIn(stacks.capture(), begun)));
  }

  private Optional<HoldSite> declarationIn(CallStack stack, Opening begun) {
    return Optional.ofNullable(stacks.calledByContainer(stack, begun.opener.is(Trait.LACKS_PROXY)))
        .map(places::of);
  }

  private static void declare(Hold hold, Optional<HoldSite> method) {
    Opening begun = hold.naming();
    if (method.isPresent()) {
      hold.namedBy(new Opening(begun.opener, method.get(), Declaration.FOUND));
    }
  }

  /** The calling thread is about to do something that a finding may come of. */
  void settle(Hold hold) {
    sample.settle(hold);
    if (hold.awaitsDeclaration()) {
      findDeclaration(hold, 0);
    }
  }

  /** Names the hold better where the stack of its work allows. Any thread may call. */
  void confirm(Hold hold, CallStack stack) {
    if (hold.awaitsDeclaration() && stack.isWalked()) {
      declare(hold, declarationIn(stack, hold.naming()));
    }
    sample.confirm(hold, stack);
  }
}
