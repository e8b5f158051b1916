package dev.txhound.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.txhound.instrument.attach.Mailbox;
import dev.txhound.instrument.attach.OtherJvm;
import dev.txhound.instrument.attach.Unreachable;
import dev.txhound.log.FindingText;
import dev.txhound.support.config.BadOptionException;
import dev.txhound.support.config.Options;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "attach",
    description =
        "Loads the agent into a running JVM, or changes the options of the one that is there.")
final class AttachCommand implements Callable<Integer> {
  private static final Pattern PATH_OPTION =
      Pattern.compile("\\s*(dir|config|baseline)\\s*=\\s*(?!(?i:off)\\s*$)(\\S.*?)\\s*");

  @Spec
  @SuppressWarnings("NullAway.Init")
  CommandSpec spec;

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "PID",
      description = "Without it, lists your JVMs.")
  @Nullable Long pid;

  @Parameters(
      index = "1..*",
      paramLabel = "OPTIONS",
      description = "key=value, as in the -javaagent flag. mode=off takes the hooks out.")
  List<String> pairs = new ArrayList<>();

  @Override
  public Integer call()
      throws IOException, Refusal, BadOptionException, Unreachable, URISyntaxException {
    PrintWriter out = spec.commandLine().getOut();
    if (pid == null) {
      list(OtherJvm.list(), out);
      return ExitCode.OK;
    }
    String options =
        Stream.of(String.join(",", pairs).split(",", -1))
            .map(AttachCommand::withAbsolutePath)
            .collect(joining(","));
    Options unused = Options.readAlone(options);
    Path jar = ownJar();
    if (!OtherJvm.fits(jar, options)) {
      throw new Refusal(
          "the options are too long for an attach; put them in a file, and give config=FILE");
    }
    Map.Entry<String, String> answer;
    try (OtherJvm jvm = OtherJvm.connect(pid, jar)) {
      answer = jvm.load(jar, options);
    }
    if (!answer.getKey().equals(Mailbox.DONE)) {
      Cli.complain(spec.commandLine(), answer.getValue());
      return answer.getKey().equals(Mailbox.REFUSED) ? ExitCode.USAGE : ExitCode.SOFTWARE;
    }
    ("JVM " + pid + " " + answer.getValue())
        .lines()
        .map(FindingText::printable)
        .forEach(out::println);
    out.flush();
    return ExitCode.OK;
  }

  static void list(Map<Long, String> jvms, PrintWriter out) {
    out.println(jvms.isEmpty() ? "You have no other JVM running." : "     PID  program");
    jvms.forEach(
        (id, program) -> out.printf(Locale.ROOT, "%8d  %s%n", id, FindingText.printable(program)));
    out.flush();
  }

  /** A path is typed in this working folder, and read in the other JVM's. */
  private static String withAbsolutePath(String pair) {
    Matcher option = PATH_OPTION.matcher(pair);
    return option.matches()
        ? option.group(1) + "=" + new File(option.group(2)).getAbsolutePath()
        : pair;
  }

  private static Path ownJar() throws IOException, URISyntaxException {
    URL self = requireNonNull(AttachCommand.class.getResource("AttachCommand.class"));
    return Path.of(((JarURLConnection) self.openConnection()).getJarFileURL().toURI());
  }
}
