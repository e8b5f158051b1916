package dev.txhound.support.config;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file of known findings. Its format is described in docs/baseline.md. */
public final class Baseline {
  /** The same in every file, with no date or count, so that two branches never conflict in it. */
  public static final List<String> HEADER =
      List.of(
          "# txhound baseline: known violations, which fail no build. Delete a line once it is fixed.",
          "# rule  method that opens the transaction => each method on the way => the client's method");

  private static final int MAX_MEGABYTES = 16;
  private static final Pattern COMMENT = Pattern.compile("(?s)(^|\\s)#.*");

  private static final Pattern COMMENT_WITH_SPACE = Pattern.compile("(?s)(?<=\\S)[\\s\\xA0]++#.*");

  private final TextFile file;
  private final Map<Integer, BaselineEntry> byLine = new TreeMap<>();
  private final EntrySet entries = new EntrySet();

  public Baseline(String path) throws BadOptionException {
    file = new TextFile("the baseline", path, MAX_MEGABYTES);
    Iterator<String> lines = file.text.lines().iterator();
    for (int number = 1; lines.hasNext(); number++) {
      String line = COMMENT.matcher(lines.next()).replaceFirst("").strip();
      try {
        if (!line.isEmpty()) {
          byLine.put(number, BaselineEntry.parse(line));
        }
      } catch (BadOptionException e) {
        throw new BadOptionException(
            "cannot read line " + number + " of the baseline " + path + ": " + e.getMessage());
      }
    }
    byLine.values().forEach(entries::add);
  }

  public boolean covers(BaselineEntry entry) {
    return entries.covers(entry);
  }

  /** The line of the entry that a rename or a move would most likely have made this of. */
  public OptionalInt lineResembling(BaselineEntry entry, Predicate<BaselineEntry> mayBeGone) {
    return byLine.entrySet().stream()
        .filter(line -> line.getValue().changesTo(entry) > 0 && mayBeGone.test(line.getValue()))
        .min(Comparator.comparingInt(line -> line.getValue().changesTo(entry)))
        .map(line -> OptionalInt.of(line.getKey()))
        .orElse(OptionalInt.empty());
  }

  /** What to tell somebody whose finding is not covered. Null if no entry is like any of these. */
  public @Nullable String adviceOn(List<BaselineEntry> forms, Predicate<BaselineEntry> mayBeGone) {
    for (BaselineEntry form : forms) {
      OptionalInt line = lineResembling(form, mayBeGone);
      if (line.isPresent()) {
        return "line "
            + line.getAsInt()
            + " of the baseline, "
            + byLine.get(line.getAsInt())
            + "; if that was renamed or moved, run check --baseline FILE --carry-over";
      }
    }
    return null;
  }

  /** The entries that pass a test, by line number. */
  public Map<Integer, BaselineEntry> select(Predicate<BaselineEntry> test) {
    Map<Integer, BaselineEntry> selected = new TreeMap<>(byLine);
    selected.values().removeIf(test.negate());
    return selected;
  }

  /** Takes these lines out of the file. */
  public void prune(Set<Integer> lineNumbers) throws IOException {
    Map<Integer, List<BaselineEntry>> none = new HashMap<>();
    lineNumbers.forEach(number -> none.put(number, List.of()));
    rewrite(none, List.of());
  }

  /**
   * Changes the file, and leaves the rest of it as it is.
   *
   * @param replaced what is to stand in place of the entry on each of these lines. Each keeps that
   *     line's comment, and with none the line goes.
   */
  public void rewrite(
      Map<Integer, ? extends Collection<BaselineEntry>> replaced, Collection<BaselineEntry> added)
      throws IOException {
    file.rewrite(
        (number, line) -> {
          Collection<BaselineEntry> entries = replaced.get(number);
          if (entries == null) {
            return List.of(line);
          }
          Matcher comment = COMMENT_WITH_SPACE.matcher(line);
          String kept = comment.find() ? comment.group() : "";
          return entries.stream().map(entry -> entry + kept).collect(toList());
        },
        added.stream().map(BaselineEntry::toString).collect(toList()));
  }
}
