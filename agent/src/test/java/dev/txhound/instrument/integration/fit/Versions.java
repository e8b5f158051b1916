package dev.txhound.instrument.integration.fit;

import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One declared range: the versions to check, and the names that some of them may lack. */
public final class Versions {
  final String title;
  final String row;
  final Map<String, String> firstWith;
  final Map<String, String> firstWithout;
  private final NavigableMap<String, List<String>> jars = new TreeMap<>(Versions::compare);

  public Versions(
      String title,
      Map<String, List<String>> checked,
      Map<String, String> firstWith,
      Map<String, String> firstWithout) {
    this.title = title;
    this.firstWith = firstWith;
    this.firstWithout = firstWithout;
    jars.putAll(checked);
    row = "| " + title + " | " + jars.firstKey() + " | " + jars.lastKey() + " |";
  }

  /** Checks one more, which has the jars of the version before it. */
  void add(String version) {
    Map.Entry<String, List<String>> older = jars.floorEntry(version);
    jars.put(version, (older == null ? jars.firstEntry() : older).getValue());
  }

  List<String> all() {
    return List.copyOf(jars.keySet());
  }

  /** Each as {@code group:artifact:version}. */
  List<String> jarsOf(String version) {
    return jars.get(version).stream()
        .map(group -> (group + ":" + version).split(":", -1))
        .flatMap(
            parts ->
                Stream.of(parts[1].split(",", -1))
                    .map(artifact -> parts[0] + ":" + artifact + ":" + parts[2]))
        .collect(toList());
  }

  static List<String> jarsOf(List<Versions> ranges) {
    return ranges.stream()
        .flatMap(range -> range.all().stream().flatMap(version -> range.jarsOf(version).stream()))
        .collect(toList());
  }

  /** The declared parts of names by which this version may lack that one. */
  List<String> excuses(String label, String version) {
    return Stream.concat(
            firstWith.entrySet().stream().filter(seam -> compare(version, seam.getValue()) < 0),
            firstWithout.entrySet().stream().filter(seam -> compare(version, seam.getValue()) >= 0))
        .map(Map.Entry::getKey)
        .filter(label::contains)
        .collect(toList());
  }

  private static int compare(String one, String other) {
    return Arrays.compare(numbersOf(one), numbersOf(other));
  }

  private static long[] numbersOf(String version) {
    return Stream.of(version.split("\\D+")).mapToLong(Long::parseLong).toArray();
  }
}
