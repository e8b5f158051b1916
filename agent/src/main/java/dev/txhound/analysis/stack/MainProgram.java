package dev.txhound.analysis.stack;

import dev.txhound.support.library.Libraries;
import dev.txhound.support.library.Packages;
import java.io.File;
import java.io.IOException;
import java.util.Enumeration;
import java.util.List;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** What the JVM was started to run. */
public final class MainProgram {
  private static final String DOTTED_NAME = "\\p{L}[\\w-]*(\\.\\p{L}[\\w$-]*)+";

  private final String className;
  private final List<String> arguments;
  private final @Nullable File jar;
  private final boolean jarIsAllOwnCode;
  private final Libraries libraries;

  /** The owner of the class that is run, or that a library is told to run. May be null. */
  final @Nullable String root;

  /** Until the main class has shown whose it is. */
  private volatile boolean mayBeLauncher;

  private volatile boolean hasLoaded;

  /** The owner of what it would have started, if it is a launcher. */
  private volatile @Nullable String startedRoot;

  private MainProgram(
      String className,
      String arguments,
      @Nullable File jar,
      boolean jarIsAllOwnCode,
      Libraries libraries) {
    this.className = className;
    this.arguments = List.of(arguments.strip().split(" ", -1));
    this.jar = jar;
    this.jarIsAllOwnCode = jarIsAllOwnCode;
    String own = libraries.isLibrary(className) ? classAmong(this.arguments, libraries) : className;
    this.root = own.isEmpty() ? null : Packages.root(own);
    this.libraries = libraries;
    this.mayBeLauncher = root != null && own.equals(className);
  }

  /** Empty if there is none. */
  private static String classAmong(List<String> arguments, Libraries libraries) {
    for (String argument : arguments) {
      if (argument.matches(DOTTED_NAME) && !libraries.isLibrary(argument)) {
        // No class has a hyphen, so a language whose names may have one spells it like this.
        return argument.replace('-', '_');
      }
    }
    return "";
  }

  /** Reads the launcher's {@code sun.java.command} and {@code java.class.path}. */
  public static MainProgram of(String command, String classPath, Libraries libraries) {
    // Under -jar the class path is that one jar, and only it tells where a path with spaces ends.
    if (!classPath.isEmpty()
        && (command + " ").startsWith(classPath + " ")
        && new File(classPath).isFile()) {
      return ofJar(new File(classPath), command.substring(classPath.length()), libraries);
    }
    String main = command.split(" ", 2)[0];
    return new MainProgram(
        main.substring(main.indexOf('/') + 1),
        command.substring(main.length()),
        null,
        false,
        libraries);
  }

  private static MainProgram ofJar(File file, String arguments, Libraries libraries) {
    try (JarFile jar = new JarFile(file, false)) {
      Manifest manifest = jar.getManifest();
      Attributes attributes = manifest == null ? new Attributes() : manifest.getMainAttributes();
      String launched = attributes.getValue("Start-Class");
      String main = launched != null ? launched : attributes.getValue("Main-Class");
      return new MainProgram(
          main == null ? "" : main,
          arguments,
          file.getCanonicalFile(),
          launched == null && !holdsLibraries(jar, libraries),
          libraries);
    } catch (IOException e) {
      return new MainProgram("", "", null, false, libraries);
    }
  }

  private static boolean holdsLibraries(JarFile jar, Libraries libraries) {
    for (Enumeration<JarEntry> entries = jar.entries(); entries.hasMoreElements(); ) {
      String name = entries.nextElement().getName();
      if (name.endsWith(".class") && libraries.isLibrary(name.replace('/', '.'))) {
        return true;
      }
    }
    return false;
  }

  /** The jar without its version or time stamp, or the main class without its package. */
  public String name() {
    return jar != null
        ? jar.getName().replaceFirst("-\\d.*|\\d{6}.*|\\.\\w+$", "")
        : className.substring(className.lastIndexOf('.') + 1);
  }

  /** Whether this is javac, jcmd, keytool and the like, or txhound's own command line. */
  public boolean isTool() {
    boolean runsSourceFile = className.startsWith("com.sun.tools.javac.launcher.");
    return className.equals("dev.txhound.boot.Agent")
        || (!runsSourceFile
            && Packages.startsWithAny(className, new String[] {"jdk.", "sun.", "com.sun.tools."}));
  }

  boolean owns(String otherClass, @Nullable File location) {
    return isLauncher()
        ? Packages.root(otherClass).equals(startedRoot)
        : (jarIsAllOwnCode && Objects.equals(jar, location))
            || Packages.root(otherClass).equals(root);
  }

  boolean mayBeLauncher() {
    return mayBeLauncher && !isLauncher();
  }

  boolean isLauncher() {
    return startedRoot != null && hasLoaded && mayBeLauncher;
  }

  /**
   * A main class from a jar is a launcher's if its first argument is another owner's class, or if
   * another owner's build gets a class loader of its own.
   *
   * @param isUnpacked whether the class comes from a folder or a war
   */
  void noteLoaded(String name, boolean hasOwnLoader, boolean isUnpacked) {
    if (name.equals(className)) {
      mayBeLauncher = !isUnpacked;
      hasLoaded = true;
    } else if (((hasOwnLoader && isUnpacked) || name.equals(arguments.get(0)))
        && !libraries.isLibrary(name)
        && !Packages.root(name).equals(root)) {
      startedRoot = Packages.root(name);
    }
  }
}
