package dev.txhound.targets;

import dev.txhound.config.AllowList;
import java.io.File;

/** A child process, shown by its program's name alone. */
public final class Program extends Target {
  /** For a process that was started before the agent. */
  public static final Program UNKNOWN = new Program("unknown");

  private final String command;

  public Program(String command) {
    this.command = command;
  }

  private File file() {
    // A whole command line given as the program must not bring its arguments along.
    File file = new File(command);
    return file.exists() ? file : new File(command.strip().split("\\s", 2)[0]);
  }

  @Override
  public String shown() {
    return file().getName();
  }

  @Override
  public String conversation() {
    return "process " + command;
  }

  @Override
  public boolean isAllowedBy(AllowList allowed) {
    return allowed.coversProgram(shown()) || allowed.coversPath(file().getAbsolutePath());
  }
}
