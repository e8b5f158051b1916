package dev.txhound.analysis.reach;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** All that one method reaches. It is bounded, so that the work grows only with the program. */
public final class Summary {
  static final Summary EMPTY = new Summary();

  private static final int MAX_ENDS = 256;
  private static final int MAX_WAYS_TO_ONE_END = 8;
  private static final int MAX_HOPS = 200;

  public final List<Reach> reaches = new ArrayList<>(0);

  /** Whether it runs code that could not be told, and so may reach more. */
  public boolean isUnsure;

  /** Whether a call that it reaches was left out at a bound. */
  public boolean isCut;

  private final Set<List<Object>> keys = new HashSet<>(0);
  private final Map<List<Object>, Integer> waysByEnd = new HashMap<>(0);

  void add(Reach reach) {
    int ways = waysByEnd.getOrDefault(reach.end(), 0);
    if ((ways == 0 && waysByEnd.size() >= MAX_ENDS)
        || (reach.path != null && reach.path.length > MAX_HOPS)) {
      isCut |= reach.client != null;
      isUnsure = true;
    } else if (ways >= MAX_WAYS_TO_ONE_END) {
      isUnsure |= !keys.contains(reach.key());
    } else if (keys.add(reach.key())) {
      waysByEnd.put(reach.end(), ways + 1);
      reaches.add(reach);
    }
  }

  boolean reachesClient() {
    return reaches.stream().anyMatch(reach -> reach.client != null);
  }

  /** Whether those who call its method would learn anything from it. */
  boolean addsTo(Summary earlier) {
    return (isUnsure && !earlier.isUnsure)
        || (waysByEnd.size() > earlier.waysByEnd.size()
            && !earlier.waysByEnd.keySet().containsAll(waysByEnd.keySet()));
  }
}
