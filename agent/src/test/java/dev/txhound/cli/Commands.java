package dev.txhound.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;

/** The command line, for tests in other packages. */
public final class Commands {
  private Commands() {}

  /** What it says on standard error, where a crash shows as a stack trace. */
  public static String errorsOf(String... arguments) {
    StringWriter err = new StringWriter();
    int unused =
        Cli.commandLine()
            .setOut(new PrintWriter(Writer.nullWriter()))
            .setErr(new PrintWriter(err, true))
            .execute(arguments);
    return err.toString();
  }
}
