package dev.txhound.config;

import java.io.IOException;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A file of known findings. Its format is described in docs/baseline.md. */
public final class Baseline {
  /** The same in every file, with no date or count, so that two branches never conflict in it. */
  public static final List<String> HEADER =
      List.of(
          "# txhound baseline: known violations, which fail no build. Delete a line once it is fixed.",
          "# rule  method that opens the transaction -> method it calls -> method that makes the call");

  private static final int MAX_MEGABYTES = 16;
  private static final Pattern COMMENT = Pattern.compile("(?s)(^|\\s)#.*");

  private final TextFile file;
  private final Map<Integer, BaselineEntry> byLine = new TreeMap<>();
  private final Set<String> texts = new HashSet<>();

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
    for (BaselineEntry entry : byLine.values()) {
      texts.add(entry.toString());
    }
  }

  public boolean covers(BaselineEntry entry) {
    return covers(entry.toString());
  }

  /** For an entry as a log has it. */
  public boolean covers(String entry) {
    return texts.contains(entry);
  }

  /** The entries that pass a test, by line number. */
  public Map<Integer, BaselineEntry> select(Predicate<BaselineEntry> test) {
    Map<Integer, BaselineEntry> selected = new TreeMap<>(byLine);
    selected.values().removeIf(test.negate());
    return selected;
  }

  /** Takes these lines out of the file, and leaves the rest of it as it is. */
  public void prune(Set<Integer> lineNumbers) throws IOException {
    file.removeLines(lineNumbers);
  }
}
