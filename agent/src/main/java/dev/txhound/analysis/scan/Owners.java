package dev.txhound.analysis.scan;

import static java.util.stream.Collectors.toList;

import dev.txhound.analysis.classfile.Annotated;
import dev.txhound.analysis.classfile.ClassFile;
import dev.txhound.support.library.Libraries;
import dev.txhound.support.library.Mark;
import dev.txhound.support.library.Packages;
import java.io.IOException;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tells the application's classes from those of its libraries. */
final class Owners {
  private final Libraries libraries;
  private final List<String> packages;
  private final Set<String> declaring = new HashSet<>();

  /** The owners of the application's classes, with whether those look like a known library's. */
  private final Set<Map.Entry<String, Boolean>> owners = new HashSet<>();

  /** Takes the packages of the option, which decide if they are given. */
  Owners(List<ClassRoot> roots, Libraries libraries, List<String> packages) {
    this.libraries = libraries;
    this.packages = packages;
    if (!packages.isEmpty()) {
      return;
    }
    declaring.addAll(libraries.allApis().marked(Mark.TRANSACTIONAL));
    declaring.addAll(libraries.allApis().marked(Mark.TRANSACTIONAL_BY_DEFAULT));
    roots.stream().filter(root -> root.kind == ClassRoot.Kind.GIVEN).forEach(this::addGiven);
    List<StoredClass> unknown =
        roots.stream()
            .filter(ClassRoot::isScanned)
            .flatMap(root -> root.classes.stream())
            .filter(one -> !libraries.isLibrary(one.name))
            .collect(toList());
    // Another team's module may stand among the libraries.
    for (StoredClass one : unknown) {
      if (!isOwn(one.name) && declaresTransaction(one)) {
        owners.add(ownerOf(one.name));
      }
    }
    if (owners.isEmpty()) {
      unknown.forEach(one -> owners.add(ownerOf(one.name)));
    }
  }

  private void addGiven(ClassRoot root) {
    if (root.classes.isEmpty() && hasOwnMain(root)) {
      owners.add(ownerOf(root.mainClass));
    }
    root.classes.stream()
        .map(one -> one.name)
        .filter(ownIn(root))
        .forEach(name -> owners.add(ownerOf(name)));
  }

  private boolean hasOwnMain(ClassRoot root) {
    return !root.mainClass.isEmpty() && !libraries.isLibrary(root.mainClass);
  }

  /** A jar may have been merged with its libraries. */
  private Predicate<String> ownIn(ClassRoot root) {
    if (!root.isInArchive
        || root.classes.stream().map(one -> libraries.isLibrary(one.name)).distinct().count() < 2) {
      return name -> true;
    }
    return hasOwnMain(root)
        ? name -> ownerOf(name).equals(ownerOf(root.mainClass))
        : name -> !libraries.isLibrary(name);
  }

  private boolean declaresTransaction(StoredClass stored) {
    try {
      ClassFile file = new ClassFile(stored.file.read(), () -> null);
      return Stream.<Annotated>concat(Stream.of(file), file.methods().stream())
          .anyMatch(place -> !Collections.disjoint(declaring, place.annotations.keySet()));
    } catch (IOException | RuntimeException namedAsLibrary) {
      return false;
    }
  }

  private Map.Entry<String, Boolean> ownerOf(String name) {
    return Map.entry(Packages.root(name), libraries.isLibrary(name));
  }

  boolean isOwn(String name) {
    if (!packages.isEmpty()) {
      return packages.stream().anyMatch(one -> (name + ".").startsWith(one + "."));
    }
    String root = Packages.root(name);
    return (owners.contains(Map.entry(root, false)) || owners.contains(Map.entry(root, true)))
        && owners.contains(ownerOf(name));
  }
}
