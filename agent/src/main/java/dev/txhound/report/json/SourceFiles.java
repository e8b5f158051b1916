package dev.txhound.report.json;

import dev.txhound.support.Site;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the file of a site in a checkout, since a class knows only its package and file name. */
public final class SourceFiles {
  private static final Set<String> OUTPUT_FOLDERS =
      Set.of("target", "build", "out", "node_modules");
  private static final Pattern SOURCE = Pattern.compile(".*\\.(java|kt|groovy|scala|clj)");

  /** By file name; each starts with a slash, beneath the root. */
  private final Map<String, List<String>> paths = new HashMap<>();

  public SourceFiles(Path folder) throws IOException {
    Path root = folder.toRealPath();
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<Path>() {
          @Override
          public FileVisitResult preVisitDirectory(Path entered, BasicFileAttributes attributes) {
            String name = String.valueOf(entered.getFileName());
            // Beneath src, "build" is a package like any other.
            boolean isOutput =
                OUTPUT_FOLDERS.contains(name) && !beneath(root, entered).contains("/src/");
            return !entered.equals(root) && (isOutput || name.startsWith("."))
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            String name = file.getFileName().toString();
            if (SOURCE.matcher(name).matches()) {
              paths.computeIfAbsent(name, first -> new ArrayList<>()).add(beneath(root, file));
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path unreadable, IOException cause) {
            return FileVisitResult.CONTINUE;
          }
        });
  }

  private static String beneath(Path root, Path path) {
    return "/" + root.relativize(path).toString().replace(File.separatorChar, '/');
  }

  /** The path that its package implies. */
  static String inPackage(Site site) {
    String type = site.className();
    return type.substring(0, type.lastIndexOf('.') + 1).replace('.', '/') + site.file();
  }

  /** Relative to the root, with forward slashes. */
  Optional<String> find(Site site) {
    List<String> named = paths.getOrDefault(site.file(), List.of());
    String ending = "/" + inPackage(site);
    return named.stream()
        .filter(path -> path.endsWith(ending))
        .min(
            Comparator.comparing((String path) -> !path.contains("/main/"))
                .thenComparing(path -> path))
        // Only Java asks that folders follow packages.
        .or(
            () ->
                named.size() == 1 && !site.file().endsWith(".java")
                    ? Optional.of(named.get(0))
                    : Optional.empty())
        .map(path -> path.substring(1));
  }
}
