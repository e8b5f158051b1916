package dev.txhound.instrument.integration.jdk.io;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.support.config.Operation.START;
import static dev.txhound.support.config.Operation.WAIT;
import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.probe.io.IoHooks;
import dev.txhound.instrument.weave.Operand;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.support.reflect.FieldReader;
import dev.txhound.watch.targets.Program;
import dev.txhound.watch.verdict.HoldIo;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Child processes: starting one, and waiting for its end or on its pipes. */
public final class ProcessProbe {
  private static final String PROCESS = "java.lang.ProcessImpl";
  private static final FieldReader WRAPPED_INPUT = new FieldReader("in");
  private static final FieldReader WRAPPED_OUTPUT = new FieldReader("out");

  /** Keyed by processes and by their pipes. */
  private final WeakIdentityMap<Program> programs = new WeakIdentityMap<>();

  public void declare(IoHooks io) {
    String start = "start([Ljava/lang/ProcessBuilder$Redirect;)";
    io.hooks.add(
        in("java.lang.ProcessBuilder", start).passing(Operand.<ProcessBuilder>self()),
        (thread, builder, none) -> (process, failure) -> remember(process, builder));
    io.add(
        START,
        in("java.lang.ProcessBuilder", start).passing(Operand.<ProcessBuilder>self()),
        (builder, none) -> program(builder));
    io.add(WAIT, in(PROCESS, "waitFor(").neverFired(), (process, none) -> programOf(process));
    io.hooks.add(
        in(PROCESS, "onExit("),
        (thread, process, none) ->
            (future, failure) -> {
              HoldIo holdIo = io.holdIo(thread, WAIT);
              if (holdIo != null && future != null) {
                Program program = programOf(process);
                io.waits.started(
                    thread.work(),
                    program,
                    null,
                    () -> io.judge.judge(holdIo, WAIT, program),
                    future);
              }
            });
  }

  @Nullable Program behind(@Nullable Object pipe) {
    return programs.get(pipe);
  }

  private Program programOf(@Nullable Object process) {
    return Objects.requireNonNullElse(programs.get(process), Program.UNKNOWN);
  }

  private static @Nullable Program program(@Nullable ProcessBuilder builder) {
    List<String> command = requireNonNull(builder).command();
    return command.isEmpty() || command.get(0) == null ? null : new Program(command.get(0));
  }

  private void remember(@Nullable Object started, @Nullable ProcessBuilder builder) {
    Program program = program(builder);
    if (started == null || program == null) {
      return;
    }
    Process process = (Process) started;
    Stream.of(
            process,
            WRAPPED_INPUT.read(process.getInputStream()),
            WRAPPED_INPUT.read(process.getErrorStream()),
            WRAPPED_OUTPUT.read(process.getOutputStream()))
        .filter(Objects::nonNull)
        .forEach(part -> programs.put(part, program));
  }
}
