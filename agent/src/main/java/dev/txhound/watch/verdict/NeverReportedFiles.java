package dev.txhound.watch.verdict;

import static java.util.stream.Collectors.toList;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.Frame;
import dev.txhound.analysis.stack.LoaderFiles;
import dev.txhound.analysis.stack.Origins;
import dev.txhound.support.config.Operation;
import dev.txhound.support.library.Packages;
import dev.txhound.watch.targets.FileTarget;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Recognises, by where it is, a file that is not the application's data. */
final class NeverReportedFiles {
  private static final String FILE_URLS = "sun.net.www.protocol.file.";
  private static final String[] KERNEL_FOLDERS = {"/dev/", "/proc/", "/sys/"};
  private static final List<String> JDK_PATH_PROPERTIES =
      List.of("java.home", "javax.net.ssl.trustStore", "javax.net.ssl.keyStore");

  private static volatile Map.Entry<String, List<String>> classPath = Map.entry("", List.of());

  private NeverReportedFiles() {}

  static boolean covers(
      FileTarget target, Operation operation, CallStack stack, LoaderFiles served) {
    String path = target.path();
    File file = new File(path);
    if ((Packages.startsWithAny(path, KERNEL_FOLDERS) && !path.startsWith("/dev/shm/"))
        || (file.exists() && !file.isFile())) {
      return true;
    }
    // Libraries look for optional settings by trying to open them.
    boolean absent = operation != Operation.READ && !file.exists();
    return operation.onlyReadsFile()
        && (absent
            || isJdkData(path)
            || isServed(target, stack, served)
            || isResource(path, stack));
  }

  private static boolean isServed(FileTarget target, CallStack stack, LoaderFiles served) {
    return served.has(target.sequenceKey())
        || (passesThrough(stack, FILE_URLS) && served.hasFolderOf(target.sequenceKey()));
  }

  private static boolean isJdkData(String path) {
    for (String property : JDK_PATH_PROPERTIES) {
      String value = System.getProperty(property, "");
      if (!value.isEmpty() && isWithin(path, absolute(value))) {
        return true;
      }
    }
    return false;
  }

  /** A resource's stream is read long after the class loader has left the stack. */
  private static boolean isResource(String path, CallStack stack) {
    List<String> roots = new ArrayList<>(classPathEntries());
    Set<Class<?>> ownClasses = new HashSet<>();
    for (Frame frame : stack.frames()) {
      if (stack.isApplication(frame) && ownClasses.add(frame.type())) {
        File location = Origins.locationOf(frame.type());
        if (location != null) {
          roots.add(absolute(location.getPath()));
        }
      }
    }
    if (passesThrough(stack, "sun.net.www.protocol.jar.")) {
      return true;
    }
    // With "-cp ." every data file is on the class path too, so it must also be opened like one.
    boolean openedByUrl = passesThrough(stack, FILE_URLS);
    String workingFolder = absolute("");
    return roots.stream()
        .anyMatch(root -> isWithin(path, root) && (openedByUrl || !isWithin(workingFolder, root)));
  }

  private static boolean passesThrough(CallStack stack, String packagePrefix) {
    return stack.hasAboveApplication(frame -> frame.className().startsWith(packagePrefix));
  }

  /** Test runners change the property after the JVM has started. */
  private static List<String> classPathEntries() {
    String property = System.getProperty("java.class.path", "");
    Map.Entry<String, List<String>> known = classPath;
    if (!known.getKey().equals(property)) {
      known =
          Map.entry(
              property,
              Arrays.stream(property.split(File.pathSeparator))
                  .map(NeverReportedFiles::absolute)
                  .collect(toList()));
      classPath = known;
    }
    return known.getValue();
  }

  private static String absolute(String path) {
    return new FileTarget(path).path();
  }

  private static boolean isWithin(String path, String root) {
    return path.startsWith(root)
        && (path.length() == root.length()
            || root.endsWith("/")
            || path.charAt(root.length()) == '/');
  }
}
