package dev.txhound.track;

import dev.txhound.stack.Opener;
import dev.txhound.stack.Stacks;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One annotated method, or one line, for which a manager begins transactions. Every walk from there
 * finds the same opener, so only the first pays for one.
 */
public final class DeclaredOpener {
  /** What the manager does while it begins. */
  enum Step {
    BORROW,
    TRANSACTION
  }

  /** A program with a pool for each tenant walks for the rest. */
  private static final int MAX_POOLS = 16;

  private final boolean behindProxy;

  /** Set once the application was seen to borrow on the way, as a routing data source may. */
  private volatile boolean hasOtherOpeners;

  // By pool, since a migration tool may be the first to use a new tenant's.
  private final Map<Object, Opener> ofLeases = new ConcurrentHashMap<>(2);
  private final Map<Object, Opener> ofTransactions = new ConcurrentHashMap<>(2);

  private DeclaredOpener(boolean behindProxy) {
    this.behindProxy = behindProxy;
  }

  public static DeclaredOpener ofLine() {
    return new DeclaredOpener(false);
  }

  public static DeclaredOpener ofProxiedMethod() {
    return new DeclaredOpener(true);
  }

  Opener of(Step step, Pool pool, Stacks stacks) {
    return recall(step == Step.BORROW ? ofLeases : ofTransactions, pool, stacks);
  }

  /** For a manager that leaves the connection to the first statement. */
  public Opener withoutConnection(Stacks stacks) {
    return recall(ofTransactions, this, stacks);
  }

  private Opener recall(Map<Object, Opener> known, Object key, Stacks stacks) {
    Opener opener = hasOtherOpeners ? null : known.get(key);
    if (opener == null) {
      opener = stacks.opener();
      if (!opener.callsManager) {
        hasOtherOpeners = true;
      }
      // For a library's proxied method, the opener is whoever calls it this time.
      if (!opener.isTool && (!behindProxy || opener.isNearestProxy) && known.size() < MAX_POOLS) {
        known.put(key, opener);
      }
    }
    return opener;
  }
}
