package dev.txhound.analysis.stack;

import static java.util.stream.Collectors.toList;

import dev.txhound.analysis.classfile.ClassFiles;
import dev.txhound.support.library.Libraries;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A compiler that inlines a function numbers its lines on from the end of the calling file. The
 * source map in the class file (JSR 45) leads from those back to the line of the call.
 */
final class InlinedLines {
  private static final int MAX_CLASSES = 5000;

  /** As in {@code 74#1,2:91,3}: from line 74 on, two lines have each become three, from 91 on. */
  private static final Pattern RANGE =
      Pattern.compile("(\\d{1,6})(?:#\\d+)?(?:,(\\d{1,6}))?:(\\d{1,6})(?:,(\\d{1,3}))?");

  private static final int MAX_LINE = 0xFFFF;

  private final Libraries libraries;

  /** A stack of names does not say which of them has a class. */
  private final List<WeakReference<ClassLoader>> loaders = new CopyOnWriteArrayList<>();

  private final Map<String, Map<Integer, Integer>> byClass = new ConcurrentHashMap<>();

  InlinedLines(Libraries libraries) {
    this.libraries = libraries;
  }

  /** Takes a loader of code that may be the application's. Called inside class loading. */
  void searches(ClassLoader loader) {
    List<WeakReference<ClassLoader>> collected = new ArrayList<>(0);
    for (WeakReference<ClassLoader> known : loaders) {
      if (known.get() == loader) {
        return;
      } else if (known.get() == null) {
        collected.add(known);
      }
    }
    loaders.removeAll(collected);
    loaders.add(new WeakReference<>(loader));
  }

  List<ClassLoader> loaders() {
    return loaders.stream().map(WeakReference::get).filter(Objects::nonNull).collect(toList());
  }

  int written(String className, @Nullable String file, int line) {
    String stratum = file == null ? null : libraries.stratumOfCalls(file);
    if (stratum == null) {
      return line;
    }
    Map<Integer, Integer> lines = byClass.get(className);
    if (lines == null) {
      lines = parse(sourceMapOf(className), stratum);
      if (byClass.size() >= MAX_CLASSES) {
        byClass.clear();
      }
      byClass.put(className, lines);
    }
    return lines.getOrDefault(line, line);
  }

  static Map<Integer, Integer> parse(String sourceMap, String stratum) {
    Map<Integer, Integer> lines = new HashMap<>();
    boolean inStratum = false;
    for (String row : sourceMap.split("\r\n|[\r\n]", -1)) {
      inStratum = row.startsWith("*S ") ? row.equals("*S " + stratum) : inStratum;
      Matcher range = RANGE.matcher(row);
      if (inStratum && range.matches()) {
        int repeats = range.group(2) == null ? 1 : Integer.parseInt(range.group(2));
        int width = range.group(4) == null ? 1 : Integer.parseInt(range.group(4));
        int first = Integer.parseInt(range.group(3));
        for (int i = 0; i < repeats * width && first + i <= MAX_LINE; i++) {
          lines.put(first + i, Integer.parseInt(range.group(1)) + i / width);
        }
      }
    }
    return Map.copyOf(lines);
  }

  private String sourceMapOf(String className) {
    return loaders().stream()
        .map(loader -> ClassFiles.read(className, () -> loader))
        .filter(Objects::nonNull)
        .findFirst()
        .map(file -> file.sourceMap)
        .orElse("");
  }
}
