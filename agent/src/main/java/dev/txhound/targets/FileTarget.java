package dev.txhound.targets;

import dev.txhound.config.AllowList;
import java.io.File;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file, shown as its folder and extension because its name may be personal data. */
public final class FileTarget extends Target {
  private static final Pattern EXTENSION =
      Pattern.compile("(?<=.)\\.(?=\\d?\\p{Alpha})\\p{Alnum}{1,10}$");

  private final String given;

  public FileTarget(String path) {
    this.given = path;
  }

  /** Absolute, with forward slashes and without dots. */
  public String path() {
    // Not through Path, which refuses a name that the locale cannot encode.
    Deque<String> parts = new ArrayDeque<>();
    for (String part :
        new File(given).getAbsolutePath().replace(File.separatorChar, '/').split("/", -1)) {
      if (part.equals("..") && parts.size() > 1) {
        parts.removeLast();
      } else if (!part.equals(".") && !part.equals("..")) {
        parts.addLast(part);
      }
    }
    return String.join("/", parts);
  }

  @Override
  public String shown() {
    String path = path();
    int nameStart = path.lastIndexOf('/') + 1;
    Matcher extension = EXTENSION.matcher(path.substring(nameStart));
    return path.substring(0, nameStart) + "*" + (extension.find() ? extension.group() : "");
  }

  @Override
  public String conversation() {
    return given;
  }

  @Override
  public boolean isAllowedBy(AllowList allowed) {
    return allowed.coversPath(path());
  }
}
