package dev.txhound.log;

import dev.txhound.support.config.CurrentOptions;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * One JVM's files in a folder that others may share. It uses {@code java.io} alone: a channel would
 * load the JDK's network library before the host has configured it.
 */
final class RollingFiles implements Destination {
  private static final Pattern LOG_NAME =
      Pattern.compile("txhound-\\d+-\\d+-[0-9a-z]+(\\.\\d+)?\\.jsonl");
  private static final int PARTS = 10;

  /** The folder is measured again after this share of the limit, with room kept for 100 JVMs. */
  private static final int MEASURES = 1000;

  private final File dir;
  private final String stem;
  private final CurrentOptions options;
  private File file;
  private long writtenBytes;
  private boolean lostItsStart;
  private long deletedOthersUntilMillis;
  private long unmeasuredBytes = Long.MAX_VALUE / 2;

  RollingFiles(String jvm, CurrentOptions options) {
    this.options = options;
    this.dir = options.get().dir();
    this.stem = "txhound-" + System.currentTimeMillis() / 1000 + "-" + jvm;
    this.file = new File(dir, stem + ".jsonl");
  }

  @Override
  public boolean needsNewPart(int waitingBytes) {
    // Another JVM deletes the file of an idle one like any other, and so may an operator.
    return lostItsStart
        || writtenBytes + waitingBytes >= options.get().diskBytes() / PARTS
        || (waitingBytes == 0 && file.length() < writtenBytes);
  }

  @Override
  public void beginPart(int part) {
    file = new File(dir, stem + "." + part + ".jsonl");
    writtenBytes = 0;
    lostItsStart = false;
  }

  @Override
  public void write(byte[] lines) throws IOException {
    makeRoom(lines.length);
    if (file.length() < writtenBytes) {
      writtenBytes = file.length();
      lostItsStart = true;
    }
    if (!file.exists()) {
      create();
    }
    try (RandomAccessFile out = new RandomAccessFile(file, "rw")) {
      // Overwrites whatever part of these lines a failed attempt left.
      out.seek(writtenBytes);
      out.write(lines);
    }
    writtenBytes += lines.length;
  }

  private void create() throws IOException {
    if (dir.mkdirs()) {
      keepPrivate(dir);
      boolean unused = dir.setExecutable(true);
    }
    if (file.createNewFile()) {
      keepPrivate(file);
    }
  }

  /** A file system without permissions refuses, and the log is still written. */
  private static void keepPrivate(File made) {
    boolean unused = made.setReadable(false, false);
    unused = made.setWritable(false, false);
    unused = made.setExecutable(false, false);
    unused = made.setReadable(true);
    unused = made.setWritable(true);
  }

  /** Deletes the oldest logs, of any JVM. */
  private void makeRoom(int comingBytes) {
    long limit = options.get().diskBytes();
    unmeasuredBytes += comingBytes;
    if (unmeasuredBytes < limit / MEASURES) {
      return;
    }
    unmeasuredBytes = 0;
    List<Log> logs = new ArrayList<>();
    long excess = writtenBytes + comingBytes - (limit - limit / PARTS);
    for (File other : Objects.requireNonNullElse(dir.listFiles(), new File[0])) {
      if (!other.equals(file) && LOG_NAME.matcher(other.getName()).matches()) {
        Log log = new Log(other);
        logs.add(log);
        excess += log.bytes;
      }
    }
    Collections.sort(logs);
    for (int i = 0; excess > 0 && i < logs.size(); i++) {
      Log oldest = logs.get(i);
      if (oldest.file.delete() || !oldest.file.exists()) {
        excess -= oldest.bytes;
        if (!oldest.file.getName().startsWith(stem + ".")) {
          deletedOthersUntilMillis = Math.max(deletedOthersUntilMillis, oldest.modified);
        }
      }
    }
  }

  @Override
  public long deletedOthersUntilMillis() {
    return deletedOthersUntilMillis;
  }

  @Override
  public String toString() {
    return file.toString();
  }

  /** A file as it was at one moment, since others write while these are sorted. */
  private static final class Log implements Comparable<Log> {
    final File file;
    final long bytes;
    private final long modified;

    Log(File file) {
      this.file = file;
      this.bytes = file.length();
      this.modified = file.lastModified();
    }

    /** Within one tick of the clock, the lower part is the older. */
    @Override
    public int compareTo(Log other) {
      int byLength = Integer.compare(file.getName().length(), other.file.getName().length());
      return modified != other.modified
          ? Long.compare(modified, other.modified)
          : byLength != 0 ? byLength : file.compareTo(other.file);
    }
  }
}
