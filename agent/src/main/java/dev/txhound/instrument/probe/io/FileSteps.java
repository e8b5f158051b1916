package dev.txhound.instrument.probe.io;

import dev.txhound.instrument.probe.Guard;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.support.config.Operation;
import dev.txhound.watch.verdict.HoldIo;
import dev.txhound.watch.verdict.OpenFile;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The reads or the writes of open files. Most of those under a hold are a logger's. */
final class FileSteps extends Guard {

  private final IoHooks io;
  private final Operation operation;
  private final IoHooks.@Nullable TargetFinder<Object, Object> pipe;

  /** The JDK's streams are older than the agent, and so can be given no field. */
  private final WeakIdentityMap<OpenFile> files = new WeakIdentityMap<>();

  FileSteps(IoHooks io, Operation operation, IoHooks.@Nullable TargetFinder<Object, Object> pipe) {
    this.io = io;
    this.operation = operation;
    this.pipe = pipe;
  }

  @Override
  protected Hook.@Nullable Exit enter(
      ThreadContext thread, @Nullable Object stream, @Nullable Object path)
      throws IOException, ReflectiveOperationException {
    if (path == null) {
      return pipe == null ? null : io.enter(thread, Operation.WAIT, pipe, stream, null);
    }
    if (stream == null || thread.io.passesOver(operation)) {
      return null;
    }
    OpenFile file = files.get(stream);
    // Before the hold is asked for its I/O, so that one that only logs needs no record of that.
    if (file != null && thread.work().givenStreams().isEmpty() && io.judge.passes(file)) {
      return null;
    }
    HoldIo holdIo = thread.work().io(io.judge);
    if (holdIo == null) {
      return null;
    }
    if (file == null) {
      file = files.putIfAbsent(stream, new OpenFile((String) path));
    }
    return thread.io.time(io.judge.judge(holdIo, operation, file), null);
  }
}
