package dev.txhound.cli;

import dev.txhound.instrument.attach.Unreachable;
import dev.txhound.log.FindingText;
import dev.txhound.log.Terminal;
import dev.txhound.log.Version;
import dev.txhound.support.config.BadOptionException;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The command line. */
@Command(
    name = "txhound",
    description = {
      "Finds network and file I/O inside open JDBC transactions.",
      "",
      "Watch a program:   java -javaagent:txhound.jar[=key=value,...] -jar service.jar",
      "Gate a build:      mvn test -DargLine=-javaagent:txhound.jar=mode=fail",
      "Find them unrun:   java -jar txhound.jar scan service.jar",
      "Read what it saw:  java -jar txhound.jar report",
      "Look in, live:     java -jar txhound.jar attach PID && java -jar txhound.jar top PID",
      ""
    },
    footer = {
      "",
      "Exit codes: 0 fine, 3 violations, 2 wrong usage or nothing to judge, 1 anything else."
    },
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Cli.VersionProvider.class,
    subcommands = {
      ReportCommand.class,
      ScanCommand.class,
      CheckCommand.class,
      BaselineCommand.class,
      AttachCommand.class,
      TopCommand.class
    })
public final class Cli {
  Cli() {}

  public static void main(String[] args) {
    CommandLine command = commandLine().setOut(writerOn(System.out)).setErr(writerOn(System.err));
    int exitCode = command.execute(args);
    // A baseline that a full disk cut short must not look written.
    if (exitCode == CommandLine.ExitCode.OK && System.out.checkError()) {
      complain(command, "could not write all of the output");
      exitCode = CommandLine.ExitCode.SOFTWARE;
    }
    System.exit(exitCode);
  }

  private static PrintWriter writerOn(PrintStream stream) {
    return new PrintWriter(stream, true, Terminal.charset());
  }

  static CommandLine commandLine() {
    return new CommandLine(new Cli())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setExecutionExceptionHandler((failure, command, parsed) -> explain(failure, command));
  }

  private static int explain(Exception failure, CommandLine command) throws Exception {
    boolean refused =
        failure instanceof Refusal
            || failure instanceof Unreachable
            || failure instanceof BadOptionException;
    if (!refused && !(failure instanceof IOException)) {
      throw failure;
    }
    complain(
        command,
        (failure instanceof AccessDeniedException ? "no permission for " : "")
            + failure.getMessage());
    return refused ? CommandLine.ExitCode.USAGE : CommandLine.ExitCode.SOFTWARE;
  }

  static void complain(CommandLine command, String message) {
    command.getErr().println("txhound: " + FindingText.printable(message));
  }

  static final class VersionProvider implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"txhound " + Version.current()};
    }
  }
}
