package dev.txhound.instrument.probe.jdbc.pool;

import static java.util.Objects.requireNonNullElse;

import dev.txhound.instrument.integration.fit.MemberPath;
import dev.txhound.instrument.integration.fit.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The paths of the pools' layouts. */
public final class PoolNames {
  /** The fields of the JDK's that lead from a scheduled task to its {@code Runnable}. */
  private static final String TO_RUNNABLE = "^callable\\.task\\.";

  private PoolNames() {}

  public static List<Name> of(KnownPools pools) {
    List<Name> names = new ArrayList<>();
    pools.layouts.forEach(
        (source, layout) -> {
          names.add(new Name(source, release -> release.has(source)));
          Stream.of(layout.name, layout.url, layout.size, layout.inUse, layout.waiting)
              .filter(paths -> !paths.isEmpty())
              .forEach(paths -> add(names, requireNonNullElse(layout.sharedClass, source), paths));
          if (!layout.fromScheduledTask.isEmpty()) {
            add(
                names,
                Runnable.class.getName(),
                layout.fromScheduledTask.replaceFirst(TO_RUNNABLE, ""));
          }
        });
    return names;
  }

  /** Each version must have one of the paths, and each path must be some version's. */
  private static void add(List<Name> names, String pool, String paths) {
    List<MemberPath> all = new ArrayList<>();
    for (String path : paths.split("\\|", -1)) {
      all.add(new MemberPath(pool, path.replaceFirst("(\\w+)=", "iterator().next().$1.")));
    }
    names.add(
        new Name(pool + "." + paths, release -> all.stream().anyMatch(it -> it.fits(release))));
    all.forEach(path -> names.add(path.asName().optional()));
  }
}
