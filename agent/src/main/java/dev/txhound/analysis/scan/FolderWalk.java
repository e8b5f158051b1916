package dev.txhound.analysis.scan;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Lists the files beneath a folder, through links, and each folder once. */
final class FolderWalk {
  private final List<StoredFile> files = new ArrayList<>();
  private final Set<Path> seen = new HashSet<>();
  private final Predicate<String> isWanted;
  private final Omissions omissions;

  private FolderWalk(Predicate<String> isWanted, Omissions omissions) {
    this.isWanted = isWanted;
    this.omissions = omissions;
  }

  /** The test is given the path of each file, and that of each folder with a slash at its end. */
  static List<StoredFile> filesIn(Path folder, Predicate<String> isWanted, Omissions omissions) {
    FolderWalk walk = new FolderWalk(isWanted, omissions);
    walk.enter(folder, "");
    return walk.files;
  }

  private void enter(Path folder, String prefix) {
    List<Path> entries;
    try (Stream<Path> all = Files.list(folder)) {
      entries = seen.add(folder.toRealPath()) ? all.sorted().collect(toList()) : List.of();
    } catch (IOException | UncheckedIOException e) {
      omissions.add(folder, "it cannot be listed (" + e.getClass().getSimpleName() + ")");
      return;
    }
    for (Path entry : entries) {
      String name = String.valueOf(entry.getFileName());
      String path = prefix + name;
      if (Files.isDirectory(entry)) {
        if (isWanted.test(path + "/")) {
          enter(entry, path + "/");
        }
      } else if (Files.isRegularFile(entry)) {
        if (isWanted.test(path)) {
          files.add(new StoredFile(path, entry));
        }
      } else if (!Files.exists(entry)) {
        // A name without a dot may be a package's.
        if (isWanted.test(name.contains(".") ? path : path + "/")) {
          omissions.add(entry, "it is a link that leads nowhere, or may not be read");
        }
      } else if (isWanted.test(path)) {
        omissions.add(entry, "it is no regular file");
      }
    }
  }
}
