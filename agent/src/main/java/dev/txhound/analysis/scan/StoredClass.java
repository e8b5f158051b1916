package dev.txhound.analysis.scan;

import dev.txhound.analysis.classfile.ClassFile;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A class file, and what its path says of it. */
final class StoredClass {
  /** Where a war, an ear or an executable jar has its own classes. */
  static final Pattern OWN_FOLDER = Pattern.compile("(?<![^/])(?:APP|BOOT|WEB)-INF/classes/");

  private static final String SUFFIX = ".class";
  private static final Pattern RELEASE_FOLDER =
      Pattern.compile("(?<![^/])META-INF/versions/(\\d{1,9})/");

  final StoredFile file;
  final String name;

  /** False if it was opened in vain, so that it may be anybody's. */
  final boolean isNameSure;

  /** What its path has before its package, and before the folder of its release. */
  final String prefix;

  /** The oldest Java that loads it from a multi-release jar. 0 for any other class. */
  final int release;

  /** Only a file that is opened can show that its path does not begin with its package. */
  StoredClass(StoredFile file, boolean opens) {
    this.file = file;
    String path = file.path.substring(0, file.path.length() - SUFFIX.length());
    int start = 0;
    int version = 0;
    if (path.contains("-INF/")) {
      Matcher versioned = RELEASE_FOLDER.matcher(path);
      if (versioned.find()) {
        version = Integer.parseInt(versioned.group(1));
        path = versioned.replaceFirst("");
      }
      Matcher own = OWN_FOLDER.matcher(path);
      start = own.find() ? own.end() : 0;
    }
    String byPath = path.substring(start).replace('/', '.');
    String inside = opens ? nameInside(file) : byPath;
    isNameSure = inside != null;
    name = inside != null ? inside : byPath;
    boolean isInItsPackage = ("/" + path).endsWith("/" + name.replace('.', '/'));
    prefix =
        path.substring(
            0, isInItsPackage ? path.length() - name.length() : path.lastIndexOf('/') + 1);
    release = version;
  }

  static boolean isOne(String path) {
    return path.endsWith(SUFFIX)
        && !path.endsWith("module-info.class")
        && !path.endsWith("package-info.class");
  }

  private static @Nullable String nameInside(StoredFile file) {
    try {
      return ClassFile.nameIn(file.read());
    } catch (IOException | RuntimeException saidWhenItIsParsed) {
      return null;
    }
  }
}
