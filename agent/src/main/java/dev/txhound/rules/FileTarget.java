package dev.txhound.rules;

import dev.txhound.config.AllowList;
import java.io.File;
import java.nio.file.Paths;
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
  String path() {
    return Paths.get(given)
        .toAbsolutePath()
        .normalize()
        .toString()
        .replace(File.separatorChar, '/');
  }

  @Override
  String shown() {
    String path = path();
    int nameStart = path.lastIndexOf('/') + 1;
    Matcher extension = EXTENSION.matcher(path.substring(nameStart));
    return path.substring(0, nameStart) + "*" + (extension.find() ? extension.group() : "");
  }

  @Override
  String conversation() {
    return given;
  }

  @Override
  boolean isAllowedBy(AllowList allowed) {
    return allowed.coversPath(path());
  }
}
