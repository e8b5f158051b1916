package dev.txhound.report;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import dev.txhound.support.config.BaselineEntry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Joins what a scan has predicted with what was seen to happen. */
final class Predictions {
  private Predictions() {}

  /** Returns those that are left: all that happened, and the predictions that did not. */
  static List<FindingSummary> confirm(Collection<FindingSummary> all) {
    List<FindingSummary> left =
        all.stream().filter(Figures::occurred).collect(toCollection(ArrayList::new));
    Map<String, List<FindingSummary>> byOpener = new HashMap<>();
    for (FindingSummary seen : left) {
      seen.entries()
          .map(BaselineEntry::opener)
          .distinct()
          .forEach(
              opener -> byOpener.computeIfAbsent(opener, first -> new ArrayList<>()).add(seen));
    }
    for (FindingSummary predicted : all) {
      if (predicted.isPredicted()) {
        List<FindingSummary> confirming =
            byOpener.getOrDefault(predicted.threeMethods().opener(), List.of()).stream()
                .filter(seen -> confirms(seen, predicted))
                .collect(toList());
        if (confirming.isEmpty()) {
          left.add(predicted);
        } else {
          confirming.get(0).confirmed.add(predicted);
        }
      }
    }
    return left;
  }

  private static boolean confirms(FindingSummary seen, FindingSummary predicted) {
    // A log of an earlier release has no chains.
    return seen.calls.isEmpty()
        ? seen.threeMethods().equals(predicted.threeMethods())
        : seen.calls.keySet().stream()
            .anyMatch(chain -> predicted.calls.keySet().stream().anyMatch(chain::agreesWith));
  }
}
