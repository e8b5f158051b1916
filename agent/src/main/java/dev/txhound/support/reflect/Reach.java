package dev.txhound.support.reflect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Walks through the host's objects, nearest first, and calls none of their methods. */
public final class Reach {
  private Reach() {}

  /** The starts and what they lead to, by identity, up to the limit. */
  public static Set<Object> reach(
      Function<Object, List<@Nullable Object>> next, int limit, @Nullable Object... starts) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<@Nullable Object> reached = new ArrayList<>(Arrays.asList(starts));
    for (int i = 0; i < reached.size() && seen.size() < limit; i++) {
      Object thing = reached.get(i);
      if (thing != null && seen.add(thing)) {
        reached.addAll(next.apply(thing));
      }
    }
    return seen;
  }
}
