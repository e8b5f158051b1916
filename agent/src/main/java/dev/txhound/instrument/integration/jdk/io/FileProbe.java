package dev.txhound.instrument.integration.jdk.io;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.THIS;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.instrument.weave.Operand.field;
import static dev.txhound.support.config.Operation.COPY;
import static dev.txhound.support.config.Operation.OPEN_TO_READ;
import static dev.txhound.support.config.Operation.OPEN_TO_WRITE;
import static dev.txhound.support.config.Operation.READ;
import static dev.txhound.support.config.Operation.WRITE;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.probe.io.IoHooks;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.instrument.weave.Operand;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.support.config.Operation;
import dev.txhound.watch.targets.FileTarget;
import dev.txhound.watch.targets.Target;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Files, through {@code java.io} and {@code java.nio}. */
public final class FileProbe {
  private static final String INPUT = "java.io.FileInputStream";
  private static final String OUTPUT = "java.io.FileOutputStream";
  private static final String RANDOM_ACCESS = "java.io.RandomAccessFile";
  private static final String CHANNEL = "sun.nio.ch.FileChannelImpl";
  private static final String ASYNCHRONOUS = "sun.nio.ch.SimpleAsynchronousFileChannelImpl";
  private static final String FILES = "java.nio.file.Files";
  private static final String OPEN_WITH_OPTIONS = "open(Ljava/nio/file/Path;Ljava/util/Set;";
  private static final Operand<String> PATH = field("path", String.class);

  /** The opening of a file that a class loader may be serving. */
  private interface Opens {
    Hook.@Nullable Exit enter(ThreadContext thread, Operation operation, @Nullable Object path)
        throws IOException, ReflectiveOperationException;
  }

  private FileProbe() {}

  public static void declare(IoHooks io, ProcessProbe processes, ResourceProbe resources) {
    IoHooks.TargetFinder<Object, Object> file = (path, none) -> target(path);
    Opens opens =
        (thread, operation, path) -> {
          resources.opened(thread, path);
          return io.enter(thread, operation, file, path, null);
        };
    for (HookPoint<Object, Void> point :
        List.of(in(INPUT, "open("), in(FILES, "newInputStream("))) {
      io.hooks.addForWork(
          point.passing(argument(0)),
          (thread, path, none) -> opens.enter(thread, OPEN_TO_READ, path));
    }
    declareStreams(io, file, opens, processes);
    declareChannels(io, file, opens);
    declareAsynchronousChannels(io, file);
  }

  private static void declareStreams(
      IoHooks io, IoHooks.TargetFinder<Object, Object> file, Opens opens, ProcessProbe processes) {
    io.add(OPEN_TO_WRITE, in(OUTPUT, "open(").passing(argument(0)), file);
    io.addFileSteps(READ, in(RANDOM_ACCESS, "read(", "readLine(").passing(THIS, PATH), null);
    io.addFileSteps(
        WRITE,
        in(RANDOM_ACCESS, "write(", "writeBytes(Ljava/lang/String;", "writeChars(")
            .passing(THIS, PATH),
        null);
    io.hooks.addForWork(
        in(RANDOM_ACCESS, "open(").passing(argument(0, String.class), argument(1, Integer.class)),
        (thread, path, mode) ->
            opens.enter(
                thread, Integer.valueOf(1).equals(mode) ? OPEN_TO_READ : OPEN_TO_WRITE, path));

    // A stream with no path is a pipe or a standard stream.
    IoHooks.TargetFinder<Object, Object> pipe = (stream, none) -> processes.behind(stream);
    io.addFileSteps(READ, in(INPUT, "read(").passing(THIS, PATH), pipe);
    io.addFileSteps(WRITE, in(OUTPUT, "write(").passing(THIS, PATH), pipe);
  }

  private static void declareChannels(
      IoHooks io, IoHooks.TargetFinder<Object, Object> file, Opens opens) {

    io.add(OPEN_TO_WRITE, in(FILES, "newOutputStream(").passing(argument(0)), file);
    io.add(COPY, in(FILES, "copy(Ljava/nio/file/Path;").passing(argument(0)), file);
    if (File.separatorChar == '/') {
      String copier = Runtime.version().feature() >= 20 ? "UnixFileSystem" : "UnixCopyFile";
      io.add(
          Operation.MOVE,
          in("sun.nio.fs." + copier, "copyFile(").passing(argument(0)).neverFired().ifPresent(),
          file);
    }
    Hook<Object, Object> withOptions =
        (thread, path, options) -> opens.enter(thread, opening(options), path);
    io.hooks.addForWork(
        in(FILES, "newByteChannel(Ljava/nio/file/Path;Ljava/util/Set;")
            .passing(argument(0), argument(1)),
        withOptions);
    io.hooks.addForWork(
        in("java.nio.channels.FileChannel", OPEN_WITH_OPTIONS).passing(argument(0), argument(1)),
        withOptions);
    io.addFileSteps(READ, in(CHANNEL, "read(", "map(", "transferTo(").passing(THIS, PATH), null);
    io.addFileSteps(
        WRITE, in(CHANNEL, "write(", "transferFrom(", "force(").passing(THIS, PATH), null);
  }

  private static void declareAsynchronousChannels(
      IoHooks io, IoHooks.TargetFinder<Object, Object> file) {
    // These channels do not keep their path.
    WeakIdentityMap<Target> opened = new WeakIdentityMap<>();
    HookPoint<Object, Void> remembers =
        in("java.nio.channels.AsynchronousFileChannel", OPEN_WITH_OPTIONS).passing(argument(0));
    io.hooks.add(
        remembers,
        (thread, path, none) ->
            (channel, failure) -> {
              Target target = target(path);
              if (channel != null && target != null) {
                opened.put(channel, target);
              }
            });
    io.hooks.addForWork(
        in("java.nio.channels.AsynchronousFileChannel", OPEN_WITH_OPTIONS)
            .passing(argument(0), argument(1)),
        (thread, path, options) -> io.enter(thread, opening(options), file, path, null));
    if (File.separatorChar == '/') {
      IoHooks.TargetFinder<Object, Object> remembered = (channel, none) -> opened.get(channel);
      io.add(READ, in(ASYNCHRONOUS, "implRead("), remembered);
      io.add(WRITE, in(ASYNCHRONOUS, "implWrite("), remembered);
      io.add(
          READ,
          in("sun.nio.ch.PendingFuture", "get(").passing(field("channel")).neverFired(),
          remembered);
    }
  }

  private static Operation opening(@Nullable Object options) {
    if (options instanceof Set) {
      for (Object option : (Set<?>) options) {
        if (option == StandardOpenOption.WRITE || option == StandardOpenOption.APPEND) {
          return OPEN_TO_WRITE;
        }
      }
    }
    return OPEN_TO_READ;
  }

  /** A zip or in-memory file system is seen only when it touches a real file. */
  private static @Nullable Target target(@Nullable Object path) {
    boolean real =
        path instanceof String
            || (path instanceof Path
                && ((Path) path).getFileSystem().equals(FileSystems.getDefault()));
    return real ? new FileTarget(String.valueOf(path)) : null;
  }
}
