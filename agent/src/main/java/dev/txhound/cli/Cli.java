package dev.txhound.cli;

import dev.txhound.log.Version;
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
      "Read what it saw:  java -jar txhound.jar report",
      ""
    },
    footer = {"", "Exit codes: 0 fine, 2 wrong usage or no logs, 1 anything else."},
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Cli.VersionProvider.class,
    subcommands = ReportCommand.class)
public final class Cli {
  Cli() {}

  public static void main(String[] args) {
    System.exit(commandLine().execute(args));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Cli())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false);
  }

  static final class VersionProvider implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"txhound " + Version.current()};
    }
  }
}
