package dev.txhound.log;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds records that a collector has put into a JSON string, whatever it calls the field and
 * however often it has done so.
 */
final class QuotedRecords {
  private QuotedRecords() {}

  /** The strings of a line that may hold records, without their escapes. */
  static List<String> in(String line) {
    List<String> strings = new ArrayList<>();
    if (line.indexOf('\\') < 0 || !mayHoldRecord(line)) {
      return strings;
    }
    for (int open = line.indexOf('"'); open >= 0; ) {
      int close = open + 1;
      while (close < line.length() && line.charAt(close) != '"') {
        close += line.charAt(close) == '\\' ? 2 : 1;
      }
      if (close >= line.length()) {
        break;
      }
      String quoted = line.substring(open, close + 1);
      if (mayHoldRecord(quoted)) {
        try {
          strings.add(String.valueOf(JSON.std.anyFrom(quoted)));
        } catch (IOException noJsonString) {
          // The reader says so, if there is a record in it.
        }
      }
      open = line.indexOf('"', close + 1);
    }
    return strings;
  }

  private static boolean mayHoldRecord(String text) {
    return text.contains("jvm") && text.contains("format");
  }
}
