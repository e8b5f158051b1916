package dev.txhound.log;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/** The damaged lines of one file: all counted, and the first ones named. */
final class Damage {
  private static final int MAX_NAMED = 10;

  private final List<Long> lineNumbers = new ArrayList<>();
  private long count;
  private long last = -1;

  void add(long lineNumber) {
    if (lineNumber == last) {
      return;
    }
    last = lineNumber;
    if (count++ < MAX_NAMED) {
      lineNumbers.add(lineNumber);
    }
  }

  boolean isEmpty() {
    return count == 0;
  }

  @Override
  public String toString() {
    if (count == 1) {
      return "skipped line " + lineNumbers.get(0) + ", which is damaged";
    }
    return "skipped "
        + count
        + " damaged lines, from line "
        + lineNumbers.stream()
            .map(String::valueOf)
            .collect(joining(", "))
            .replaceFirst(",", ", then")
        + (count > MAX_NAMED ? " and more" : "");
  }
}
