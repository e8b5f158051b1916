package dev.txhound.watch.track;

import dev.txhound.analysis.stack.Opener;
import dev.txhound.analysis.stack.Opener.Trait;
import dev.txhound.support.Site;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** The lines at which holds count. */
final class Places {
  private static final int MAX = 2000;

  private final Map<String, HoldSite> all = new ConcurrentHashMap<>();

  Opening opening(Opener opener) {
    return new Opening(
        opener,
        of(opener.site),
        opener.is(Trait.LACKS_PROXY) && !opener.is(Trait.TOOL)
            ? Opening.Declaration.AWAITED
            : Opening.Declaration.ON_STACK);
  }

  HoldSite of(Site site) {
    HoldSite known = all.get(site.toString());
    if (known != null) {
      return known;
    }
    HoldSite made = new HoldSite(all.size() < MAX ? site : Site.OTHERS);
    return Objects.requireNonNullElse(all.putIfAbsent(made.site.toString(), made), made);
  }

  Collection<HoldSite> all() {
    return all.values();
  }
}
