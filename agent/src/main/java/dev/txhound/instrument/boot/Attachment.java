package dev.txhound.instrument.boot;

import dev.txhound.instrument.attach.Mailbox;
import dev.txhound.instrument.integration.Integrations;
import dev.txhound.log.FindingText;
import dev.txhound.log.field.ProblemFields;
import dev.txhound.support.config.BadOptionException;
import dev.txhound.support.config.Mode;
import dev.txhound.support.config.Options;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts, changes or removes the agent in a running JVM, and leaves an answer for the command. */
public final class Attachment {
  /** The options of each attach so far, the latest first. */
  private static List<String> history = List.of();

  private Attachment() {}

  public static synchronized void start(String given, Instrumentation instrumentation)
      throws ReflectiveOperationException {
    Installation.openMailbox(instrumentation);
    try {
      Mailbox.answer(Mailbox.DONE, apply(read(given), instrumentation));
    } catch (BadOptionException e) {
      Mailbox.answer(Mailbox.REFUSED, String.valueOf(e.getMessage()));
    } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
      Mailbox.answer(Mailbox.FAILED, "the agent could not start: " + e);
    }
  }

  private static Options read(String given) throws BadOptionException {
    Options alone = Options.readAlone(given);
    if (alone.mode() == Mode.OFF) {
      // Switching off must work even if an earlier option has gone bad. Whoever attaches next to
      // have a look must not start blocking again.
      history = List.of("mode=report");
      return alone;
    }
    List<String> all = new ArrayList<>(history);
    all.remove(given);
    all.add(0, given);
    Options options = beneathOwn(all);
    if (options.mode() == Mode.OFF) {
      all.add(1, "mode=report");
      options = beneathOwn(all);
    }
    history = all;
    return options;
  }

  private static Options beneathOwn(List<String> attached) throws BadOptionException {
    return Options.read(
        attached, Startup.flag, System.getProperties(), System.getenv(), warning -> {});
  }

  private static String apply(Options options, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    Installation running = Installation.running();
    if (running != null
        && options.mode() != Mode.OFF
        && options.canReplace(running.options.get())) {
      running.change(options);
      return describe("has its new options", running);
    }
    if (running != null) {
      running.remove();
      Mailbox.showNothing();
    }
    if (options.mode() == Mode.OFF) {
      return running == null
          ? "was not being watched."
          : "is no longer watched, and its hooks are out.";
    }
    Thread mainThread = options.mode() == Mode.FAIL ? mainThread() : null;
    Integrations integrations = new Integrations();
    Installation started =
        new Installation(
            options,
            integrations,
            Startup.mainProgram(integrations),
            mainThread,
            instrumentation,
            true);
    started.start();
    return describe(running == null ? "is being watched" : "has its new options", started);
  }

  private static @Nullable Thread mainThread() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().equals("main"))
        .findFirst()
        .orElse(null);
  }

  private static String describe(String outcome, Installation running) {
    Options options = running.options.get();
    List<String> lines = new ArrayList<>();
    lines.add(outcome + ".");
    lines.add(FindingText.row("mode", options.mode().toString()));
    lines.add(
        FindingText.row(
            "logs",
            options.logsToStandardError() ? "its standard error" : options.dir().toString()));
    if (running.servesMetrics()) {
      lines.add(FindingText.row("metrics", "http://" + options.metrics() + "/metrics"));
    }
    running
        .problems
        .all()
        .forEach(
            problem -> lines.add(FindingText.row("problem", problem.text(ProblemFields.MESSAGE))));
    return String.join("\n", lines);
  }
}
