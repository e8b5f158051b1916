package dev.txhound.analysis.scan;

import java.util.LinkedHashSet;
import java.util.Set;

/** What a scan was given and has not read. */
final class Omissions {
  /** Each may hide a violation. */
  final Set<String> doubts = new LinkedHashSet<>();

  /** These are not expected to have the application's code. */
  final Set<String> notes = new LinkedHashSet<>();

  void add(Object place, String reason) {
    add(place, reason, true);
  }

  void add(Object place, String reason, boolean isDoubt) {
    (isDoubt ? doubts : notes).add(place + " was passed over: " + reason);
  }
}
