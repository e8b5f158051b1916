package dev.txhound.support.library;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Takes down the versions that one integration fits. The build holds each name that the integration
 * uses against their jars.
 */
public final class Fit {
  /** The versions of one library, from the first that is checked to the last. */
  public static final class Range {
    final String title;

    /** The jars of each checked version. */
    final Map<String, List<String>> versions = new LinkedHashMap<>();

    /** By a part of a name, the first version that has it, or that no longer has it. */
    final Map<String, String> firstWith = new LinkedHashMap<>();

    final Map<String, String> firstWithout = new LinkedHashMap<>();

    private List<String> jars = List.of();

    private Range(String title) {
      this.title = title;
    }

    /**
     * Names the jars of the versions that follow, as {@code group:artifact,artifact}. A jar of
     * another library adds its own {@code :version}.
     */
    public Range in(String... coordinates) {
      jars = List.of(coordinates);
      return this;
    }

    /** Adds versions to check, oldest first: the ends, and those on both sides of a change. */
    public Range at(String... checked) {
      for (String version : checked) {
        versions.put(version, jars);
      }
      return this;
    }

    /** Older versions lack the names that contain one of these, and do not need them. */
    public Range since(String version, String... partsOfNames) {
      for (String part : partsOfNames) {
        firstWith.put(part, version);
      }
      return this;
    }

    /** The same for this version and newer ones. */
    public Range before(String version, String... partsOfNames) {
      for (String part : partsOfNames) {
        firstWithout.put(part, version);
      }
      return this;
    }

    @Override
    public String toString() {
      List<String> all = new ArrayList<>(versions.keySet());
      return title + " " + all.get(0) + (all.size() > 1 ? " to " + all.get(all.size() - 1) : "");
    }
  }

  final List<Range> ranges = new ArrayList<>();
  final List<Map.Entry<String, String>> reads = new ArrayList<>();
  final List<String> texts = new ArrayList<>();

  /** Begins a range, with its title in the docs and its first jars: see {@link Range#in}. */
  public Range range(String title, String... jars) {
    Range range = new Range(title).in(jars);
    ranges.add(range);
    return range;
  }

  /**
   * Says of which class the integration reads these by reflection. A step of a path is a {@code
   * field}, a public {@code method(String,int)}, or a {@code -method()} that need not be public.
   */
  public void reads(String className, String... paths) {
    for (String path : paths) {
      reads.add(Map.entry(className, path));
    }
  }

  /**
   * Names other texts that it relies on, such as a part of the names that the library generates.
   */
  public void texts(String... inItsClasses) {
    texts.addAll(List.of(inItsClasses));
  }
}
