package dev.txhound.log;

import static java.util.Comparator.comparing;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds logs, and tells by a file's name what it may be. */
public final class LogFiles {
  /** Docker, the kubelet and logrotate add a number or a date. */
  private static final String ROTATED = "([.-][\\d-]+)?(\\.gz)?";

  private static final Pattern JSON_LINES = Pattern.compile(".*\\.jsonl" + ROTATED);

  /** What a container's runtime, a collector's export or a redirection leaves. */
  private static final Pattern MIXED_LOG =
      Pattern.compile(".*\\.(log|json|ndjson|txt|out|csv)" + ROTATED);

  private static final Pattern PACKED_LOG =
      Pattern.compile("(?:.*\\.(?:jsonl|log)(?:[.-][\\d-]+)?)\\.(zip|zst|xz|bz2|lz4|7z)");
  private static final Pattern AGENTS_OWN =
      Pattern.compile("(.*[/\\\\])?txhound-\\d+-[^/\\\\]*\\.jsonl" + ROTATED);
  private static final Pattern PART = Pattern.compile("(.*?)(?:\\.(\\d{1,18}))?\\.jsonl(\\.gz)?");

  private LogFiles() {}

  /** The file itself, or the logs anywhere beneath a folder, each JVM's parts in their order. */
  public static List<Path> in(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    List<Path> logs = new ArrayList<>();
    Files.walkFileTree(
        path,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile() && mayBeLog(file)) {
              logs.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
            if (!(e instanceof NoSuchFileException || e instanceof FileSystemLoopException)) {
              throw e;
            }
            // Whoever opens it learns that it was rolled away.
            if (mayBeLog(file)) {
              logs.add(file);
            }
            return FileVisitResult.CONTINUE;
          }
        });
    logs.sort(comparing(LogFiles::sortKey));
    return logs;
  }

  private static boolean mayBeLog(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return name.matches(".*\\.jsonl[^/\\\\]*")
        || MIXED_LOG.matcher(name).matches()
        || PACKED_LOG.matcher(name).matches();
  }

  /** The ending of a log that is packed other than with gzip, or null. */
  static @Nullable String unreadablePacking(String name) {
    Matcher packed = PACKED_LOG.matcher(name);
    return packed.matches() ? packed.group(1) : null;
  }

  /** Whether it would have records if all were well, and so is no other program's file. */
  public static boolean isMeantForRecords(String name) {
    return isJsonLines(name) || name.matches("(.*[/\\\\])?txhound[^/\\\\]*\\.log" + ROTATED);
  }

  private static String sortKey(Path file) {
    Matcher name = PART.matcher(file.toString());
    if (!name.matches()) {
      return file.toString();
    }
    String part = name.group(2) == null ? "" : name.group(2);
    return name.group(1) + "." + "0".repeat(18 - part.length()) + part;
  }

  static boolean isJsonLines(String name) {
    return JSON_LINES.matcher(name).matches();
  }

  static boolean isNamedByAgent(String name) {
    return AGENTS_OWN.matcher(name).matches();
  }
}
