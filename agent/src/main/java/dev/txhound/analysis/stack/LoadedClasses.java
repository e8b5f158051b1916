package dev.txhound.analysis.stack;

import static java.util.stream.Collectors.toList;

import dev.txhound.analysis.classfile.ClassFile;
import dev.txhound.analysis.classfile.ClassFiles;
import dev.txhound.analysis.classfile.Classes;
import dev.txhound.support.library.Packages;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The class files that one of the host's loaders serves. It does not keep the loader alive. */
public final class LoadedClasses extends Classes {
  private final WeakReference<ClassLoader> loader;
  private final Origins origins;
  private final Map<String, Origin> byName = new ConcurrentHashMap<>();

  /** The owners of the classes that stacks have shown to be the application's. */
  private final Set<String> roots = ConcurrentHashMap.newKeySet();

  private volatile @Nullable List<ClassFile> own;

  LoadedClasses(ClassLoader loader, Origins origins) {
    this.loader = new WeakReference<>(loader);
    this.origins = origins;
  }

  /** A class in a jar is the application's only if it has the same owner as one like this. */
  void sawApplication(String className) {
    roots.add(Packages.root(className));
  }

  @Override
  protected @Nullable ClassFile read(String name) {
    return ClassFiles.read(name, loader::get);
  }

  /** The URL of the jar or folder that has it. Empty if there is none. */
  private String locationOf(String name) {
    ClassLoader live = loader.get();
    URL url = live == null ? null : live.getResource(name.replace('.', '/') + ".class");
    String location = url == null ? "" : url.toString();
    for (int depth = name.split("\\.", -1).length; depth > 0 && !location.isEmpty(); depth--) {
      location = location.substring(0, Math.max(0, location.lastIndexOf('/')));
    }
    return location.isEmpty() ? "" : location + "/";
  }

  @Override
  public boolean isApplication(String name) {
    Origin origin = byName.get(name);
    if (origin == null) {
      String location = name.startsWith("java.") ? "" : locationOf(name);
      origin =
          location.isEmpty() || location.startsWith("jrt:")
              ? Origin.JDK
              : origins.ofFile(name, location);
      byName.put(name, origin);
    }
    return origin == Origin.APPLICATION
        || (origin == Origin.UNDECIDED && roots.contains(Packages.root(name)));
  }

  public boolean isTestCode(String name) {
    return Origins.isTestOutput(locationOf(name));
  }

  @Override
  public List<ClassFile> application() {
    return allOwn().stream().filter(file -> !isTestCode(file.name)).collect(toList());
  }

  /** A type of the tests' own is implemented there. */
  @Override
  public List<ClassFile> subtypesOf(String name) {
    return !isTestCode(name)
        ? super.subtypesOf(name)
        : allOwn().stream()
            .filter(file -> !file.name.equals(name) && lineage(file.name).contains(name))
            .collect(toList());
  }

  private List<ClassFile> allOwn() {
    List<ClassFile> all = own;
    ClassLoader live = loader.get();
    if (all == null) {
      all =
          roots.stream()
              .flatMap(root -> live == null ? Stream.empty() : ClassFiles.namesIn(live, root))
              .distinct()
              .sorted()
              .map(this::findOwn)
              .filter(Objects::nonNull)
              .collect(toList());
      own = all;
    }
    return all;
  }
}
