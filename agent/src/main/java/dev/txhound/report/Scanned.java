package dev.txhound.report;

import static java.util.stream.Collectors.toList;

import dev.txhound.log.LogRecord;
import dev.txhound.log.field.ScanFields;
import dev.txhound.support.Site;
import dev.txhound.support.config.BaselineEntry;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What the scans among the logs have read. */
public final class Scanned {
  private static final int MAX_NAMES = 1_000_000;

  private final Set<String> packages = new HashSet<>();
  private final Map<String, String> declared = new TreeMap<>();
  private final Set<String> unsure = new HashSet<>();
  private final Set<String> methods = new HashSet<>();
  private final Set<String> callbacks = new HashSet<>();
  private final Set<String> remote = new HashSet<>();

  Scanned() {}

  void add(LogRecord<ScanFields> part) {
    if (methods.size()
            + declared.size()
            + callbacks.size()
            + remote.size()
            + unsure.size()
            + packages.size()
        < MAX_NAMES) {
      packages.addAll(part.texts(ScanFields.PACKAGES));
      part.texts(ScanFields.DECLARED)
          .forEach(site -> declared.put(Site.parse(site).methodId(), site));
      unsure.addAll(part.texts(ScanFields.UNSURE));
      methods.addAll(part.texts(ScanFields.METHODS));
      callbacks.addAll(part.texts(ScanFields.CALLBACKS));
      remote.addAll(part.texts(ScanFields.REMOTE));
    } else {
      // With some of its methods left out, it could not tell what is gone.
      packages.clear();
      unsure.addAll(declared.keySet());
    }
  }

  public int declaredCount() {
    return declared.size();
  }

  /** The sites of the declared transactions whose methods are not among these. */
  List<String> declaredBeside(Set<String> ran) {
    return declared.entrySet().stream()
        .filter(one -> !ran.contains(one.getKey()))
        .map(Map.Entry::getValue)
        .collect(toList());
  }

  public boolean has(String method) {
    return methods.contains(method)
        || methods.contains(method.substring(0, method.lastIndexOf('.') + 1) + "*");
  }

  /** Whether the entry has a method of a package that was read, which is not there. */
  public boolean lacksMethodOf(BaselineEntry entry) {
    return entry.methods.stream()
        .anyMatch(method -> !has(method) && packages.stream().anyMatch(one -> isIn(method, one)));
  }

  private static boolean isIn(String method, String prefix) {
    return prefix.isEmpty()
        ? method.indexOf('.') == method.lastIndexOf('.')
        : method.startsWith(prefix);
  }

  /** Whether it would have found this chain, had the code still had it. */
  public boolean wouldHaveFound(BaselineEntry entry) {
    int last = entry.methods.size() - 1;
    return entry.isChain
        && declared.containsKey(entry.opener())
        && !unsure.contains(entry.opener())
        && entry.methods.subList(1, last).stream()
            .allMatch(method -> methods.contains(method) && !callbacks.contains(method))
        && (remote.contains(entry.methods.get(last))
            || LoggedFrames.isKnownClient(entry.methods.get(last)));
  }
}
