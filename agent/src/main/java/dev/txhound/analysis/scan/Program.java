package dev.txhound.analysis.scan;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.txhound.analysis.classfile.Annotated;
import dev.txhound.analysis.classfile.ClassFile;
import dev.txhound.analysis.classfile.Classes;
import dev.txhound.support.library.Libraries;
import dev.txhound.support.library.Mark;
import dev.txhound.support.library.Packages;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The classes that a scan is given, and what it leaves out of them. */
final class Program implements Closeable {
  private static final int MAX_NAMED_LINKS = 3;

  final Omissions omissions = new Omissions();

  private final Archives archives = new Archives(omissions);
  private final OwnClasses own = new OwnClasses(omissions);
  private final Map<String, StoredFile> others = new HashMap<>();
  private final Libraries libraries;
  private OwnClasses.@Nullable Choice previous;

  Program(Libraries libraries) {
    this.libraries = libraries;
  }

  /** Takes the packages of the option, if that is given. */
  void read(List<Path> inputs, List<List<Path>> classPaths, List<String> packages) {
    archives.readInputs(inputs);
    classPaths.forEach(archives::readClassPath);
    List<ClassRoot> roots = new ArrayList<>(archives.roots);
    roots.sort(Comparator.comparing(root -> root.kind));
    Owners owners = new Owners(roots, libraries, packages);
    Map<String, String> strangers = new TreeMap<>();
    for (ClassRoot root : roots) {
      for (StoredClass stored : root.classes) {
        if (owners.isOwn(stored.name)
            || (root.kind == ClassRoot.Kind.GIVEN
                && !stored.isNameSure
                && !libraries.isLibrary(stored.name))) {
          own.add(root, stored);
        } else {
          others.putIfAbsent(stored.name, stored.file);
          if (root.isScanned() && !libraries.isLibrary(stored.name)) {
            strangers.putIfAbsent(Packages.root(stored.name), root.container);
          }
        }
      }
    }
    noteStrangers(strangers);
    noteDeadLinks(roots);
  }

  /** Takes, for each owner that is no known library, one place that has its classes. */
  private void noteStrangers(Map<String, String> places) {
    if (!places.isEmpty()) {
      omissions.notes.add(
          places.entrySet().stream()
              .map(
                  one ->
                      (one.getKey().isEmpty() ? "classes with no package" : one.getKey())
                          + " in "
                          + one.getValue().replaceFirst(".*[/\\\\]", ""))
              .collect(
                  joining(
                      ", ",
                      "taken for libraries, and not followed: ",
                      ". The option packages says what is yours.")));
    }
  }

  /** Many a library names jars that nobody ships with it, so only the application's links count. */
  private void noteDeadLinks(List<ClassRoot> roots) {
    Map<ClassRoot, List<ClassFile>> ownFiles = own.byRoot();
    archives
        .deadLinks()
        .forEach(
            (jar, entries) -> {
              List<ClassRoot> its =
                  roots.stream().filter(root -> root.container.equals(jar)).collect(toList());
              List<ClassFile> files = new ArrayList<>();
              its.forEach(root -> files.addAll(ownFiles.getOrDefault(root, List.of())));
              boolean isLauncher =
                  !its.isEmpty() && its.stream().allMatch(root -> root.classes.isEmpty());
              if (isLauncher || !files.isEmpty()) {
                int more = entries.size() - MAX_NAMED_LINKS;
                omissions.add(
                    entries.stream().limit(MAX_NAMED_LINKS).collect(joining(", "))
                        + (more > 0 ? " and " + more + " more" : "")
                        + " in the Class-Path of "
                        + jar,
                    "there is no such file. Put it there, or give it with --class-path",
                    its.get(0).isScanned()
                        && (isLauncher
                            || files.stream().anyMatch(file -> !libraries.isLibrary(file.name))));
              }
            });
  }

  /** The classes whose transactions are followed, by the root that has them. */
  Collection<List<ClassFile>> scanned() {
    Map<ClassRoot, List<ClassFile>> files = own.byRoot();
    files.keySet().removeIf(root -> !root.isScanned());
    return files.values();
  }

  Stream<View> views() {
    return own.choices().map(View::new);
  }

  @Override
  public void close() throws IOException {
    archives.close();
  }

  /** The program as one JVM could load it. */
  final class View extends Classes {
    /**
     * Those whose transactions are followed, but for those that the view before has answered for.
     */
    final Collection<ClassFile> scanned;

    private final Map<String, ClassFile> files;

    private View(OwnClasses.Choice choice) {
      files = choice.files;
      OwnClasses.Choice before = previous;
      previous = choice;
      if (before == null) {
        scanned = choice.scanned;
        return;
      }
      Set<String> exchanged = new HashSet<>(files.keySet());
      exchanged.removeIf(name -> files.get(name) == before.files.get(name));
      Predicate<String> mayDiffer =
          Dependents.of(exchanged, this, libraries.allApis().marked(Mark.LISTENS));
      scanned =
          choice.scanned.stream()
              .filter(file -> !before.scanned.contains(file) || mayDiffer.test(file.name))
              .collect(toList());
    }

    /** Whether the program has or uses a class of this package. */
    boolean uses(String prefix) {
      return others.keySet().stream().anyMatch(name -> name.startsWith(prefix))
          || files.values().stream()
              .flatMap(file -> Stream.<Annotated>concat(Stream.of(file), file.methods().stream()))
              .flatMap(place -> place.annotations.keySet().stream())
              .anyMatch(name -> name.startsWith(prefix));
    }

    @Override
    protected @Nullable ClassFile read(String name) {
      if (files.containsKey(name)) {
        return files.get(name);
      }
      StoredFile file = others.get(name);
      String path = name.replace('.', '/') + ".class";
      try (InputStream ofJdk =
          file != null ? null : ClassLoader.getPlatformClassLoader().getResourceAsStream(path)) {
        byte[] bytes = file != null ? file.read() : ofJdk != null ? ofJdk.readAllBytes() : null;
        return bytes == null ? null : new ClassFile(bytes, () -> null);
      } catch (IOException | RuntimeException ofLibrary) {
        // Only its supertypes were wanted, and clients are known by their own names too.
        return null;
      }
    }

    @Override
    public boolean isApplication(String name) {
      return files.containsKey(name);
    }

    @Override
    public List<ClassFile> application() {
      return new ArrayList<>(files.values());
    }
  }
}
