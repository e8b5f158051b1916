package dev.txhound.analysis.scan;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import dev.txhound.analysis.classfile.ClassFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The application's classes. One name can have several files that may each run: one for each
 * release of Java, or one in each of two services.
 */
final class OwnClasses {
  private static final int MAJOR_VERSION = 7;
  private static final int JAVA_ZERO = 44;

  private final Map<String, List<Copy>> copies = new TreeMap<>();
  private final Omissions omissions;

  /** Those with the same bytes share their {@link #file}. */
  private static final class Copy {
    final ClassRoot root;
    final StoredClass stored;
    final ClassFile file;

    Copy(ClassRoot root, StoredClass stored, ClassFile file) {
      this.root = root;
      this.stored = stored;
      this.file = file;
    }
  }

  /** One file for each name, as one JVM could load them. */
  static final class Choice {
    final Map<String, ClassFile> files = new TreeMap<>();

    /** Those whose transactions would run against these files. */
    final Set<ClassFile> scanned = new LinkedHashSet<>();
  }

  OwnClasses(Omissions omissions) {
    this.omissions = omissions;
  }

  /** Takes them in the order of their roots. */
  void add(ClassRoot root, StoredClass stored) {
    List<Copy> earlier = copies.getOrDefault(stored.name, List.of());
    if (earlier.stream().noneMatch(copy -> copy.root.shadows(root))) {
      ClassFile file = parse(stored.file, earlier);
      if (file != null) {
        copies
            .computeIfAbsent(file.name, first -> new ArrayList<>(1))
            .add(new Copy(root, stored, file));
      }
    }
  }

  private @Nullable ClassFile parse(StoredFile stored, List<Copy> earlier) {
    byte[] bytes = {};
    try {
      bytes = stored.read();
      for (Copy copy : earlier) {
        if (Arrays.equals(bytes, copy.stored.file.read())) {
          return copy.file;
        }
      }
      AtomicReference<byte @Nullable []> once = new AtomicReference<>(bytes);
      ClassFile file = new ClassFile(bytes, () -> once.getAndSet(null));
      file.readCode();
      return file;
    } catch (IOException e) {
      omissions.add(stored.place, "it cannot be read (" + e.getMessage() + ")");
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
      boolean isNewer = String.valueOf(e.getMessage()).startsWith("Unsupported class file");
      omissions.add(
          stored.place,
          isNewer
              ? "it is for Java "
                  + ((bytes[MAJOR_VERSION] & 0xFF) - JAVA_ZERO)
                  + ", which is newer than this txhound"
              : "it is damaged");
    }
    return null;
  }

  Map<ClassRoot, List<ClassFile>> byRoot() {
    Map<ClassRoot, List<ClassFile>> files = new LinkedHashMap<>();
    for (List<Copy> ofName : copies.values()) {
      for (Copy copy : ofName) {
        files.computeIfAbsent(copy.root, first -> new ArrayList<>()).add(copy.file);
      }
    }
    return files;
  }

  /** Every file is in at least one of them. Most programs have only one. */
  Stream<Choice> choices() {
    List<List<Copy>> contested =
        copies.values().stream()
            .filter(all -> all.stream().anyMatch(copy -> copy.file != all.get(0).file))
            .collect(toList());
    Set<ClassRoot> roots = new LinkedHashSet<>();
    Set<Integer> releases = new TreeSet<>();
    for (List<Copy> all : contested) {
      all.forEach(copy -> roots.add(copy.root));
      all.forEach(copy -> releases.add(copy.stored.release));
    }
    Set<Map<String, ClassFile>> winners = new LinkedHashSet<>();
    for (int release : releases) {
      for (ClassRoot root : roots) {
        Map<String, ClassFile> ofNames = new HashMap<>();
        contested.stream()
            .map(all -> winner(all, root, release))
            .forEach(file -> ofNames.put(file.name, file));
        winners.add(ofNames);
      }
    }
    return winners.isEmpty() ? Stream.of(choose(Map.of())) : winners.stream().map(this::choose);
  }

  /** What a JVM of this release loads, if it looks in this root first. */
  private static ClassFile winner(List<Copy> all, ClassRoot first, int release) {
    ClassRoot root =
        Collections.min(
            all.stream().map(copy -> copy.root).collect(toList()),
            Comparator.comparing((ClassRoot one) -> one != first)
                .thenComparing(one -> !one.deployment.equals(first.deployment)));
    return Collections.min(
            all.stream().filter(copy -> copy.root == root).collect(toList()),
            Comparator.comparing((Copy copy) -> copy.stored.release > release)
                .thenComparingInt(copy -> Math.abs(release - copy.stored.release)))
        .file;
  }

  private Choice choose(Map<String, ClassFile> winners) {
    // The code of one service must not be charged with what another's class of that name does.
    Set<String> displaced = new HashSet<>();
    winners.forEach(
        (name, winner) -> {
          List<Copy> all = copies.getOrDefault(name, List.of());
          Set<String> losers =
              all.stream().map(copy -> copy.root.deployment).collect(toCollection(HashSet::new));
          all.stream()
              .filter(copy -> copy.file == winner)
              .forEach(copy -> losers.remove(copy.root.deployment));
          displaced.addAll(losers);
        });
    Choice choice = new Choice();
    copies.forEach(
        (name, all) -> {
          ClassFile file = winners.getOrDefault(name, all.get(0).file);
          choice.files.put(name, file);
          if (all.stream()
              .anyMatch(
                  copy ->
                      copy.file == file
                          && copy.root.isScanned()
                          && !displaced.contains(copy.root.deployment))) {
            choice.scanned.add(file);
          }
        });
    return choice;
  }
}
