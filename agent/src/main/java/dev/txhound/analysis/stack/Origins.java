package dev.txhound.analysis.stack;

import dev.txhound.support.WeakIdentityMap;
import dev.txhound.support.library.Libraries;
import dev.txhound.support.library.Packages;
import java.io.File;
import java.lang.reflect.Proxy;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Tells the application's classes from those of the JDK and of libraries. */
public final class Origins {
  public static final String BRIDGE = "java.lang.TxhoundBridge";

  public final LoaderFiles loaderFiles = new LoaderFiles();

  public final Libraries libraries;
  public final Naming naming;
  public final Acceptances acceptances = new Acceptances();
  private final WeakIdentityMap<LoadedClasses> classes = new WeakIdentityMap<>();

  final JdbcTypes jdbcTypes;
  private final InlinedLines inlinedLines;
  private volatile @Nullable Naming formerNaming;

  private final String[] packagePrefixes;
  private final MainProgram main;

  /** The owners of the classes that were found to be the application's. */
  private final Set<String> applicationRoots = ConcurrentHashMap.newKeySet();

  /** Replaced once the main class has turned out to be a launcher's. */
  private volatile ByClass origins = new ByClass();

  private final class ByClass extends ClassValue<Origin> {
    @Override
    protected Origin computeValue(Class<?> type) {
      if (Proxy.isProxyClass(type)) {
        return Origin.JDK;
      }
      return of(type.getName(), type.getClassLoader(), type.getProtectionDomain());
    }
  }

  public Origins(List<String> packages, MainProgram main, Libraries libraries) {
    this.libraries = libraries;
    this.inlinedLines = new InlinedLines(libraries);
    this.naming = new Naming(libraries.generated, true, inlinedLines);
    this.jdbcTypes = new JdbcTypes(libraries);
    this.packagePrefixes = new String[packages.size()];
    for (int i = 0; i < packagePrefixes.length; i++) {
      packagePrefixes[i] = packages.get(i) + ".";
    }
    this.main = main;
  }

  /** Racy: a miss only makes another. */
  Naming formerNaming() {
    Naming known = formerNaming;
    if (known == null) {
      known = FormerNaming.make();
      formerNaming = known;
    }
    return known;
  }

  public Origin of(Class<?> type) {
    return origins.get(type);
  }

  /** Also for a class in a jar, if it has the same owner as one that is the application's. */
  public boolean isSurelyOwn(Class<?> type) {
    Origin origin = of(type);
    return origin == Origin.APPLICATION
        || (origin == Origin.UNDECIDED && applicationRoots.contains(Packages.root(type.getName())));
  }

  /** False as long as each class could as well be an unknown library's. */
  boolean knowsApplication() {
    return !applicationRoots.isEmpty();
  }

  /** Such a class may have been taken for the application's as it loaded. */
  public boolean isLaunchers(String className) {
    return main.isLauncher() && Packages.root(className).equals(main.root);
  }

  /** Called as a class of the host's loads. */
  public void noteLoaded(
      String internalName, @Nullable ClassLoader loader, @Nullable ProtectionDomain domain) {
    loaderFiles.loadedClassOf(domain);
    if (main.mayBeLauncher() && !isJdks(loader)) {
      URL url = location(domain);
      main.noteLoaded(
          internalName.replace('/', '.'),
          loader != ClassLoader.getSystemClassLoader(),
          url != null && isUnpacked(url.getProtocol() + ":" + url.getPath()));
      if (main.isLauncher()) {
        applicationRoots.remove(main.root);
        origins = new ByClass();
      }
    }
  }

  /** Libraries come in jars. */
  private static boolean isUnpacked(String location) {
    return isBuildOutput(location)
        || location.endsWith(".war")
        || (location.startsWith("file:") && location.endsWith("/"));
  }

  /** A judgement by name alone. */
  public Origin byName(StackTraceElement frame) {
    String name = frame.getClassName();
    String module = String.valueOf(frame.getModuleName());
    if (Packages.startsWithAny(name + ".", packagePrefixes)) {
      return Origin.APPLICATION;
    } else if (module.startsWith("java.") || module.startsWith("jdk.")) {
      return Origin.JDK;
    } else if (libraries.isLibrary(name)) {
      return Origin.LIBRARY;
    }
    boolean isOwn = applicationRoots.contains(Packages.root(name)) || main.owns(name, null);
    return isOwn && packagePrefixes.length == 0 ? Origin.APPLICATION : Origin.UNDECIDED;
  }

  public Origin of(String name, @Nullable ClassLoader loader, @Nullable ProtectionDomain domain) {
    Origin origin = find(name, loader, domain);
    // A patched class of a library does not make the rest of that the application's.
    if (origin == Origin.APPLICATION && !libraries.isLibrary(name)) {
      applicationRoots.add(Packages.root(name));
    }
    if (loader != null && (origin == Origin.APPLICATION || origin == Origin.UNDECIDED)) {
      inlinedLines.searches(loader);
    }
    return origin;
  }

  private Origin find(
      String name, @Nullable ClassLoader loader, @Nullable ProtectionDomain domain) {
    if (loader == Origins.class.getClassLoader() && domain == Origins.class.getProtectionDomain()) {
      return Origin.AGENT;
    }
    if (isJdks(loader)) {
      return name.equals(BRIDGE) ? Origin.AGENT : Origin.JDK;
    }
    URL url = location(domain);
    File file = asFile(url);
    return find(name, url == null ? "" : url.toString(), file);
  }

  /** For a class that may not be loaded, by the URL of its jar or folder. */
  Origin ofFile(String name, String location) {
    return find(name, location, null);
  }

  private Origin find(String name, String location, @Nullable File file) {
    if (packagePrefixes.length > 0) {
      return Packages.startsWithAny(name + ".", packagePrefixes)
          ? Origin.APPLICATION
          : Origin.LIBRARY;
    }
    if (isBuildOutput(location)) {
      return Origin.APPLICATION;
    }
    if (libraries.isLibrary(name)) {
      return Origin.LIBRARY;
    }
    return isUnpacked(location) || main.owns(name, file) ? Origin.APPLICATION : Origin.UNDECIDED;
  }

  /** Whether a class is from where Maven, Gradle, sbt or an IDE puts compiled tests. */
  public static boolean isTestCode(@Nullable ProtectionDomain domain) {
    URL url = location(domain);
    return url != null && isTestOutput(url.getPath());
  }

  static boolean isTestOutput(String url) {
    return url.endsWith("/test-classes/")
        || url.endsWith("/out/test/classes/")
        || url.endsWith("/bin/test/")
        || url.endsWith("-tests.jar")
        || url.endsWith("-tests.jar!/")
        || url.endsWith("-test-fixtures.jar")
        || url.endsWith("-test-fixtures.jar!/")
        || (url.contains("/build/classes/")
            && (url.endsWith("/test/") || url.endsWith("Test/") || url.endsWith("/testFixtures/")));
  }

  /** The class files that a class can see. */
  public LoadedClasses classesFor(Class<?> type) {
    ClassLoader loader =
        isJdks(type.getClassLoader()) ? ClassLoader.getSystemClassLoader() : type.getClassLoader();
    LoadedClasses known = classes.get(loader);
    return known != null ? known : classes.putIfAbsent(loader, new LoadedClasses(loader, this));
  }

  /**
   * For a frame of which only the name is known. It is {@code void} unless the application can see
   * it.
   */
  Class<?> classNamed(String name) {
    for (ClassLoader loader : inlinedLines.loaders()) {
      try {
        return Class.forName(name, false, loader);
      } catch (ClassNotFoundException | LinkageError | IllegalStateException elsewhere) {
        // Another may have it.
      }
    }
    return void.class;
  }

  public static boolean isJdks(@Nullable ClassLoader loader) {
    return loader == null || loader == ClassLoader.getPlatformClassLoader();
  }

  /** A build's output, the same inside a war or an executable jar, or a source file. */
  private static boolean isBuildOutput(String url) {
    return url.endsWith(".java")
        || url.endsWith("classes/")
        || url.endsWith("classes/!/")
        || url.endsWith("classes!/")
        || (url.contains("/build/classes/") && url.endsWith("/"));
  }

  /** The jar or folder that a class came from, if it is on the local file system. */
  public static @Nullable File locationOf(Class<?> type) {
    return asFile(location(type.getProtectionDomain()));
  }

  private static @Nullable URL location(@Nullable ProtectionDomain domain) {
    CodeSource source = domain == null ? null : domain.getCodeSource();
    return source == null ? null : source.getLocation();
  }

  private static @Nullable File asFile(@Nullable URL url) {
    try {
      return url != null && url.getProtocol().equals("file") ? new File(url.toURI()) : null;
    } catch (URISyntaxException | IllegalArgumentException e) {
      return null;
    }
  }
}
