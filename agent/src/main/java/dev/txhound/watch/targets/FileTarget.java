package dev.txhound.watch.targets;

import dev.txhound.support.config.AllowList;
import dev.txhound.support.config.Operation;
import java.io.File;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file. Names of files and folders may be personal data, so little of its path is shown. */
public final class FileTarget extends Target {
  private static final Pattern FIRST_FOLDER =
      Pattern.compile("([A-Za-z]:)?/([A-Za-z][a-z]{0,19}/)?");
  private static final Set<String> EXTENSIONS =
      Set.of(
          ("7z avi avro bak bat bin bmp bz2 cer cfg class conf crt css csv dat db der doc docx edi eml"
                  + " ftl gif gz heic htm html ics ini jar jasper jks jpeg jpg jrxml js json jsonl key lock log md mov mp3 mp4 mustache ndjson ods odt otf p12 parquet"
                  + " part pdf pem pfx php pid png ppt pptx properties ps ps1 py rb rtf ser sh sock sql svg tar tgz tif tiff tmp toml tsv ttf txt vm war wav webm webp"
                  + " woff xls xlsx xml xsd xsl xslt xz yaml yml zip zst")
              .split(" ", -1));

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
    Matcher first = FIRST_FOLDER.matcher(path);
    String start = first.lookingAt() ? first.group() : "/";
    return start + "**/*" + extensionOf(path);
  }

  /** With its dot, or empty unless it is a well-known one. */
  static String extensionOf(String path) {
    int dot = path.lastIndexOf('.');
    String extension = path.substring(dot + 1).toLowerCase(Locale.ROOT);
    return dot > 0 && EXTENSIONS.contains(extension) ? "." + extension : "";
  }

  @Override
  public String sequenceKey() {
    return given;
  }

  /** A program may open a new file each time, but seldom in a new folder or of a new type. */
  @Override
  public int verdictKey(Operation step) {
    if (!step.namesFile()) {
      return given.hashCode();
    }
    String folder = given.substring(0, given.lastIndexOf(File.separatorChar) + 1);
    return 31 * folder.hashCode() + extensionOf(given).hashCode();
  }

  @Override
  public boolean isAllowedBy(AllowList allowed) {
    return allowed.coversPath(path());
  }
}
