package dev.txhound.watch.track;

import dev.txhound.analysis.stack.Opener;
import dev.txhound.analysis.stack.Opener.Trait;
import dev.txhound.support.Site;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One annotated method, or one line, for which a manager begins transactions. Every walk from there
 * finds the same opener, so only the first pays for one.
 */
public final class DeclaredOpener {

  /** A program with a pool for each tenant walks for the rest. */
  private static final int MAX_POOLS = 16;

  private final boolean behindProxy;

  /** Where the line is not what names its transactions, the walks must find that very line. */
  private final @Nullable Site expected;

  /** Null for a library's method, whose opener is whoever calls it. */
  final @Nullable Site site;

  /** Null until it has opened something, as a method that only joins never does. Racy. */
  @Nullable HoldSite place;

  /** Set once the application was seen to borrow on the way, as a routing data source may. */
  private volatile boolean hasOtherOpeners;

  private volatile boolean isShared;

  // By pool, since a migration tool may be the first to use a new tenant's.
  private final Map<Object, Opening> ofLeases = new ConcurrentHashMap<>(2);
  private final Map<Object, Opening> ofTransactions = new ConcurrentHashMap<>(2);

  private DeclaredOpener(boolean behindProxy, @Nullable Site site, @Nullable Site expected) {
    this.expected = expected;
    this.behindProxy = behindProxy;
    this.site = site;
  }

  public static DeclaredOpener ofLine(Site line) {
    return new DeclaredOpener(false, line, null);
  }

  /** For a line that calls the begin of an ORM or of a global manager. */
  static DeclaredOpener ofBeginning(Site line) {
    return new DeclaredOpener(false, null, line);
  }

  public static DeclaredOpener ofProxiedMethod(@Nullable Site method) {
    return new DeclaredOpener(true, method, null);
  }

  /** The pool is null for a manager that leaves the connection to the first statement. */
  @Nullable Opening recall(Class<?> kindOfHold, @Nullable Pool pool) {
    return hasOtherOpeners ? null : known(kindOfHold).get(pool == null ? this : pool);
  }

  /** Whether walks have shown that it has more than one opener. */
  boolean isShared() {
    return isShared || (expected != null && hasOtherOpeners);
  }

  void learn(Class<?> kindOfHold, @Nullable Pool pool, Opening walked) {
    Opener opener = walked.opener;
    if (expected != null
        ? !opener.site.toString().equals(expected.toString())
        : !opener.is(Trait.CALLS_MANAGER)) {
      hasOtherOpeners = true;
    }
    if (behindProxy && site == null && !opener.is(Trait.NEAREST_PROXY)) {
      isShared = true;
    } else if (!opener.is(Trait.TOOL) && known(kindOfHold).size() < MAX_POOLS) {
      known(kindOfHold).put(pool == null ? this : pool, walked);
    }
  }

  private Map<Object, Opening> known(Class<?> kindOfHold) {
    return kindOfHold == Lease.class ? ofLeases : ofTransactions;
  }
}
