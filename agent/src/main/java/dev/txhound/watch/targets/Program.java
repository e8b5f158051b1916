package dev.txhound.watch.targets;

import dev.txhound.support.config.AllowList;
import java.io.File;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A child process, shown by its program's name where that is known to be one. */
public final class Program extends Target {
  private static final String UNNAMED = "unknown";

  /** For a process that was started before the agent. */
  public static final Program UNKNOWN = new Program(UNNAMED);

  private static final Pattern PLAIN_NAME = Pattern.compile("[a-z]{1,20}([-_][a-z]{1,20})?\\d?");

  private final String command;
  private @Nullable String shown;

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
    String known = shown;
    if (known == null) {
      File file = file();
      String name = file.getName();
      String stem = name.substring(0, name.length() - FileTarget.extensionOf(name).length());
      // A script that was written for one job may be named after it.
      known =
          isInstalled(name) || (isProgram(file) && PLAIN_NAME.matcher(stem).matches())
              ? name
              : UNNAMED;
      shown = known;
    }
    return known;
  }

  private static boolean isInstalled(String name) {
    for (String folder :
        Objects.toString(System.getenv("PATH"), "").split(File.pathSeparator, -1)) {
      if (new File(folder).isAbsolute()
          && (isProgram(new File(folder, name)) || isProgram(new File(folder, name + ".exe")))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isProgram(File file) {
    return file.isFile() && file.canExecute();
  }

  @Override
  public String sequenceKey() {
    return "process " + command;
  }

  @Override
  public boolean isAllowedBy(AllowList allowed) {
    return allowed.coversProgram(file().getName()) || allowed.coversPath(file().getAbsolutePath());
  }
}
