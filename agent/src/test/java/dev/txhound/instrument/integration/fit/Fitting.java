package dev.txhound.instrument.integration.fit;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Holds names against ranges. Each name must be in some version. A range that has it must have it
 * throughout, but for the versions that it excuses.
 */
final class Fitting {
  private final Collection<Name> names;
  private final Set<Name> found = new HashSet<>();
  private final List<String> faults = new ArrayList<>();

  private Fitting(Collection<Name> names) {
    this.names = names;
  }

  static List<String> faultsOf(Collection<Name> names, List<Versions> ranges) throws IOException {
    Fitting fitting = new Fitting(names);
    for (Versions range : ranges) {
      fitting.judge(range, fitting.lackedIn(range));
    }
    for (Name name : names) {
      if (!fitting.found.contains(name)) {
        fitting.faults.add("No version has " + name.label);
      }
    }
    return fitting.faults;
  }

  /** For each name, the versions without it. */
  private Map<Name, List<String>> lackedIn(Versions range) throws IOException {
    Map<Name, List<String>> lacking = new HashMap<>();
    names.forEach(name -> lacking.put(name, new ArrayList<>()));
    Map<Name, Set<String>> meant = new HashMap<>();
    for (String version : range.all()) {
      List<Path> jars = range.jarsOf(version).stream().map(Repository::fileOf).collect(toList());
      try (Release release = new Release(jars)) {
        for (Name name : names) {
          if (name.fits.test(release)) {
            found.add(name);
            Set<String> now = name.meanings.apply(release);
            Set<String> before = meant.put(name, now);
            if (before != null && !now.isEmpty() && Collections.disjoint(before, now)) {
              faults.add(
                  String.format(
                      "%s %s gives %s in place of %s to %s",
                      range.title, version, now, before, name.label));
            }
            continue;
          }
          lacking.get(name).add(version);
          if (name.isDemandedBy.test(release)) {
            faults.add(range.title + " " + version + " would be reported to lack " + name.label);
          }
        }
      }
    }
    return lacking;
  }

  private void judge(Versions range, Map<Name, List<String>> lacking) {
    Set<String> idle = new TreeSet<>(range.firstWith.keySet());
    idle.addAll(range.firstWithout.keySet());
    for (Name name : names) {
      if (name.isOptional || lacking.get(name).equals(range.all())) {
        continue;
      }
      List<String> unexcused = new ArrayList<>();
      for (String version : lacking.get(name)) {
        List<String> excuses = range.excuses(name.label, version);
        idle.removeAll(excuses);
        if (excuses.isEmpty()) {
          unexcused.add(version);
        }
      }
      if (!unexcused.isEmpty()) {
        faults.add(range.title + " " + unexcused + " lacks " + name.label);
      }
    }
    idle.forEach(part -> faults.add(range.title + " needs no exception for " + part));
    Stream.concat(range.firstWith.values().stream(), range.firstWithout.values().stream())
        .distinct()
        .filter(seam -> !range.all().contains(seam))
        .forEach(seam -> faults.add(range.title + " changes at " + seam + ", which is unchecked"));
  }
}
