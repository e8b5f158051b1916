package dev.txhound.cli;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.txhound.instrument.attach.OtherJvm;
import dev.txhound.instrument.attach.Unreachable;
import dev.txhound.log.LogRecord;
import dev.txhound.report.text.TopView;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "top",
    description = "Shows, live, who holds the connections of a JVM that the agent is in.")
final class TopCommand implements Callable<Integer> {
  enum Format {
    TEXT,
    JSON
  }

  private static final long PAUSE_MILLIS = 1000;

  @Spec
  @SuppressWarnings("NullAway.Init")
  CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "PID",
      description = "May be left out if you have one JVM.")
  @Nullable Long pid;

  @Option(names = "--once", description = "Prints one view and ends.")
  boolean once;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (the default), or json, which is printed once.")
  Format format = Format.TEXT;

  @Override
  public Integer call() throws IOException, Refusal, Unreachable, InterruptedException {
    long target = pid != null ? pid : onlyJvm();
    PrintWriter out = spec.commandLine().getOut();
    try (OtherJvm jvm = OtherJvm.connect(target, null)) {
      String status = jvm.status();
      if (status == null) {
        throw new Refusal(
            "the agent is not at work in JVM " + target + "; run 'attach " + target + "' first");
      }
      if (format == Format.JSON) {
        TopView.writeJson(JSON.std.mapFrom(status), out);
      } else if (once) {
        view(status, Integer.MAX_VALUE).forEach(out::println);
      } else {
        out.println("JVM " + target + follow(jvm, target, status, out));
      }
    }
    out.flush();
    return ExitCode.OK;
  }

  private long onlyJvm() throws Refusal {
    Map<Long, String> jvms = OtherJvm.list();
    if (jvms.size() != 1) {
      AttachCommand.list(jvms, spec.commandLine().getErr());
      throw new Refusal("give the PID of the JVM to show");
    }
    return jvms.keySet().iterator().next();
  }

  /** Returns why it ended. */
  private static String follow(OtherJvm jvm, long target, String first, PrintWriter out)
      throws IOException, InterruptedException {
    try (Screen screen = new Screen(out)) {
      for (String status = first;
          status != null && !out.checkError() && !System.out.checkError();
          status = jvm.status()) {
        screen.show(view(status, screen.rows()));
        Thread.sleep(PAUSE_MILLIS);
      }
      return " is no longer watched.";
    } catch (IOException e) {
      // Its socket closes before its process ends.
      Thread.sleep(PAUSE_MILLIS);
      if (OtherJvm.list().containsKey(target)) {
        throw e;
      }
      return " has ended.";
    }
  }

  private static List<String> view(String status, int rows) throws IOException {
    return TopView.lines(LogRecord.of(JSON.std.mapFrom(status)), rows, Ansi.AUTO.enabled());
  }
}
