package dev.txhound.instrument.probe.io;

import dev.txhound.instrument.probe.Guard;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.support.config.Operation;
import dev.txhound.watch.targets.FileTarget;
import dev.txhound.watch.verdict.HoldIo;
import dev.txhound.watch.verdict.TimedCall;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The reads or the writes of open files. Most of those under a hold are a logger's. */
final class FileSteps extends Guard {
  /** Once a file has long been excused, a thread asks again only after this many steps. */
  private static final int UNASKED_STEPS = 16;

  private final IoHooks io;
  private final Operation operation;
  private final IoHooks.@Nullable TargetFinder<Object, Object> pipe;

  FileSteps(IoHooks io, Operation operation, IoHooks.@Nullable TargetFinder<Object, Object> pipe) {
    this.io = io;
    this.operation = operation;
    this.pipe = pipe;
  }

  @Override
  protected boolean passes(ThreadContext thread, @Nullable Object stream) {
    if (thread.excusedSteps > 0 && System.identityHashCode(stream) == thread.excusedStream) {
      thread.excusedSteps--;
      return true;
    }
    return false;
  }

  @Override
  protected Hook.@Nullable Exit enter(
      ThreadContext thread, @Nullable Object stream, @Nullable Object path)
      throws IOException, ReflectiveOperationException {
    if (path == null) {
      return pipe == null ? null : io.enter(thread, Operation.WAIT, pipe, stream, null);
    }
    HoldIo holdIo = io.holdIo(thread, operation);
    if (holdIo == null) {
      return null;
    }
    holdIo.excusedByHabit = false;
    TimedCall call =
        io.judge.judge(
            holdIo, operation, new FileTarget((String) path, System.identityHashCode(stream)));
    if (call == null && holdIo.excusedByHabit) {
      thread.excusedStream = System.identityHashCode(stream);
      thread.excusedSteps = UNASKED_STEPS;
    }
    return thread.time(call);
  }
}
