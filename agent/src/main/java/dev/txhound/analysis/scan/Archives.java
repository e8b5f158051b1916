package dev.txhound.analysis.scan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.txhound.analysis.scan.ClassRoot.Kind;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the class files in folders and archives, in the archives inside those, and wherever their
 * manifests lead. Closing it closes them.
 */
final class Archives implements Closeable {
  private static final int MAX_DEPTH = 6;
  private static final long MAX_NESTED_BYTES = 2L << 30;

  private static final Pattern JAVA_ARCHIVE = Pattern.compile("(?i)\\.[ejw]ar$");
  private static final Pattern ANY_ARCHIVE =
      Pattern.compile("(?i)\\.([aehjknprsw]ar|[hj]pi|cba|eba|esa|jmod|zip|tar|tar\\.\\w+|tgz)$");
  private static final Pattern LIBRARY = Pattern.compile("(?i)(^|/)lib(-provided)?/.*\\.jar$");
  private static final Pattern DEPLOYMENT_FOLDER = Pattern.compile("(?<![^/])(BOOT|WEB)-INF/");

  /** In the order in which they were found. */
  final List<ClassRoot> roots = new ArrayList<>();

  private final Omissions omissions;
  private final Deque<Closeable> open = new ArrayDeque<>();
  private final Set<Path> seen = new HashSet<>();
  private final Set<String> archiveNames = new HashSet<>();
  private final Map<String, List<String>> deadLinks = new LinkedHashMap<>();

  /** Followed last, since a link may lead to what is given too. */
  private final List<Runnable> links = new ArrayList<>();

  /** A folder or an archive, as it is read. */
  private static final class Container {
    final String place;
    final Kind kind;

    /** Null for one that is a deployment by itself. */
    final @Nullable String deployment;

    final int depth;

    Container(String place, Kind kind, @Nullable String deployment, int depth) {
      this.place = place;
      this.kind = kind;
      this.deployment = deployment;
      this.depth = depth;
    }

    /** Of what stands beneath this path in it. */
    String deploymentAt(String prefix) {
      Matcher own = DEPLOYMENT_FOLDER.matcher(prefix);
      boolean isOwn = own.find();
      return deployment != null && (!isOwn || kind != Kind.PACKED)
          ? deployment
          : place + "/" + (isOwn ? prefix.substring(0, own.start()) : prefix);
    }

    /** Such a one has each class where its name says, and other archives only as its data. */
    boolean isLibrary() {
      return kind != Kind.GIVEN && (kind != Kind.PACKED || place.endsWith(".jar"));
    }
  }

  Archives(Omissions omissions) {
    this.omissions = omissions;
  }

  void readInputs(List<Path> inputs) {
    for (Path input : inputs) {
      isNew(input);
      read(input, new Container(input.toString(), Kind.GIVEN, null, 0));
    }
    followLinks();
  }

  void readClassPath(List<Path> entries) {
    String deployment = "class path " + roots.size();
    for (Path entry : entries) {
      if (isNew(entry)) {
        read(entry, new Container(entry.toString(), Kind.CLASS_PATH, deployment, 0));
        followLinks();
      }
    }
  }

  /** By jar, the entries of its {@code Class-Path} that were found neither there nor elsewhere. */
  Map<String, List<String>> deadLinks() {
    for (List<String> entries : deadLinks.values()) {
      entries.removeIf(entry -> archiveNames.contains(ManifestLink.fileNameOf(entry)));
    }
    deadLinks.values().removeIf(List::isEmpty);
    return deadLinks;
  }

  private boolean isNew(Path path) {
    return seen.add(realPathOf(path));
  }

  private static Path realPathOf(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException saidWhenItIsRead) {
      return path.toAbsolutePath();
    }
  }

  private void read(Path path, Container container) {
    StoredFile file = new StoredFile(String.valueOf(path.getFileName()), path);
    if (Files.isDirectory(path)) {
      Predicate<String> isWanted = one -> one.endsWith("/") || mayHaveCode(one, container);
      add(FolderWalk.filesIn(path, isWanted, omissions), container);
    } else if (file.path.endsWith(".class")) {
      add(List.of(file), container);
    } else {
      readArchive(file, container, true);
    }
  }

  private static boolean mayHaveCode(String path, Container container) {
    return path.endsWith(".class")
        || (container.kind == Kind.CLASS_PATH ? LIBRARY : ANY_ARCHIVE).matcher(path).find();
  }

  private void readArchive(StoredFile file, Container container, boolean isNeeded) {
    archiveNames.add(ManifestLink.fileNameOf(file.path));
    if (container.depth > MAX_DEPTH) {
      omissions.add(file.place, "it is inside more than " + MAX_DEPTH + " archives", isNeeded);
      return;
    }
    JarFile jar;
    try {
      jar = new JarFile((file.onDisk != null ? file.onDisk : copyOf(file)).toFile(), false);
    } catch (IOException e) {
      omissions.add(file.place, "it is no jar, or is damaged (" + e.getMessage() + ")", isNeeded);
      return;
    }
    open.push(jar);
    List<StoredFile> files =
        jar.stream()
            .filter(entry -> mayHaveCode(entry.getName(), container))
            .map(entry -> new StoredFile(jar, file.place, entry))
            .collect(toList());
    Map<String, ClassRoot> own = add(files, container);
    own.values().forEach(root -> root.isInArchive = true);
    Attributes manifest = manifestOf(jar, container);
    if (container.kind == Kind.GIVEN) {
      noteMainClass(manifest, requireNonNull(file.onDisk), container, own);
    }
    List<String> entries =
        Stream.of(Objects.toString(manifest.getValue(Attributes.Name.CLASS_PATH), "").split("\\s+"))
            .filter(entry -> !entry.isEmpty())
            .collect(toList());
    if (file.onDisk != null) {
      noteLinks(realPathOf(file.onDisk), entries, files, container, own.values());
    } else if (container.deployment == null) {
      // A module of an ear names others, which are read anyway if the ear has them.
      entries.stream().filter(JAVA_ARCHIVE.asPredicate()).forEach(one -> noteDead(one, container));
    }
  }

  /** As a file, its classes can be listed without being unpacked. */
  private Path copyOf(StoredFile nested) throws IOException {
    Path copy = Files.createTempFile("txhound", ".jar");
    open.push(() -> Files.deleteIfExists(copy));
    try (InputStream in = nested.open();
        FileChannel out = FileChannel.open(copy, StandardOpenOption.WRITE)) {
      if (out.transferFrom(Channels.newChannel(in), 0, MAX_NESTED_BYTES) == MAX_NESTED_BYTES) {
        throw new IOException("it is larger than " + (MAX_NESTED_BYTES >> 30) + " GB");
      }
    }
    return copy;
  }

  /** Returns the container's own roots, by their paths in it. */
  private Map<String, ClassRoot> add(List<StoredFile> files, Container container) {
    boolean isDeployment =
        files.stream().anyMatch(one -> StoredClass.OWN_FOLDER.matcher(one.path).lookingAt());
    Map<String, ClassRoot> own = new HashMap<>();
    for (StoredFile file : files) {
      if (StoredClass.isOne(file.path)) {
        StoredClass stored = new StoredClass(file, !container.isLibrary());
        own.computeIfAbsent(stored.prefix, prefix -> addRoot(container, prefix, isDeployment))
            .classes
            .add(stored);
      }
    }
    for (StoredFile file : files) {
      if (!file.path.endsWith(".class") && (file.onDisk == null || isNew(file.onDisk))) {
        readNested(file, container);
      }
    }
    return own;
  }

  /** Beside a deployment's own folder stands its launcher. */
  private ClassRoot addRoot(Container container, String prefix, boolean isDeployment) {
    Kind kind = container.kind;
    if (kind != Kind.CLASS_PATH && StoredClass.OWN_FOLDER.matcher(prefix).find()) {
      kind = Kind.GIVEN;
    } else if (kind == Kind.GIVEN && isDeployment) {
      kind = Kind.PACKED;
    }
    ClassRoot root = new ClassRoot(kind, container.place, container.deploymentAt(prefix));
    roots.add(root);
    return root;
  }

  private void readNested(StoredFile file, Container outer) {
    boolean isOfOuter =
        outer.kind == Kind.CLASS_PATH || DEPLOYMENT_FOLDER.matcher(file.path).find();
    readArchive(
        file,
        new Container(
            file.place,
            outer.kind == Kind.CLASS_PATH ? Kind.CLASS_PATH : Kind.PACKED,
            isOfOuter ? outer.deploymentAt(file.path) : null,
            outer.depth + 1),
        LIBRARY.matcher(file.path).find()
            || (!outer.isLibrary() && JAVA_ARCHIVE.matcher(file.path).find()));
  }

  private Attributes manifestOf(JarFile jar, Container container) {
    try {
      return Objects.requireNonNullElseGet(jar.getManifest(), Manifest::new).getMainAttributes();
    } catch (IOException e) {
      omissions.add(
          container.place + "!/" + JarFile.MANIFEST_NAME,
          "it is damaged (" + e.getMessage() + ")",
          container.kind == Kind.GIVEN);
      return new Attributes();
    }
  }

  private void noteMainClass(
      Attributes manifest, Path jar, Container container, Map<String, ClassRoot> own) {
    String mainClass = Objects.toString(manifest.getValue(Attributes.Name.MAIN_CLASS), "").strip();
    Path folder = realPathOf(jar).resolveSibling("");
    // A launcher with no class of its own may load the folders beside it, as a fast-jar's does.
    if (own.isEmpty()
        && !mainClass.isEmpty()
        && Stream.of("app", "lib").map(folder::resolve).allMatch(Files::isDirectory)
        && isNew(folder)) {
      read(folder, new Container(folder.toString(), Kind.GIVEN, null, 0));
    }
    own.computeIfAbsent("", prefix -> addRoot(container, prefix, false)).mainClass = mainClass;
  }

  private void noteLinks(
      Path jar,
      List<String> entries,
      List<StoredFile> itsFiles,
      Container from,
      Collection<ClassRoot> itsRoots) {
    // A jar that was packed with its libraries keeps the manifest that it had before.
    Set<String> names = entries.stream().map(ManifestLink::fileNameOf).collect(toSet());
    boolean isOutdated =
        !names.isEmpty()
            && itsFiles.stream().anyMatch(one -> names.contains(ManifestLink.fileNameOf(one.path)));
    for (String entry : entries) {
      Path path = ManifestLink.resolve(jar, entry);
      if (path != null) {
        links.add(() -> follow(jar, path, from, itsRoots));
      } else if (!isOutdated) {
        noteDead(entry, from);
      }
    }
  }

  private void noteDead(String entry, Container from) {
    deadLinks.computeIfAbsent(from.place, first -> new ArrayList<>()).add(entry);
  }

  /** Depth first, as a JVM does. */
  private void followLinks() {
    Deque<Runnable> pending = new ArrayDeque<>();
    while (!links.isEmpty() || !pending.isEmpty()) {
      while (!links.isEmpty()) {
        pending.push(links.remove(links.size() - 1));
      }
      pending.pop().run();
    }
  }

  private void follow(Path jar, Path path, Container from, Collection<ClassRoot> itsRoots) {
    Kind kind = from.kind == Kind.CLASS_PATH ? Kind.CLASS_PATH : Kind.LINKED;
    Container container = new Container(path.toString(), kind, from.deploymentAt(""), 0);
    if (jar.startsWith(realPathOf(path)) && Files.isDirectory(path)) {
      // The entry "." is common, and may be a whole disk. So only the jar's own packages count.
      Set<String> tops =
          itsRoots.stream()
              .flatMap(
                  root ->
                      Stream.concat(
                          Stream.of(root.mainClass), root.classes.stream().map(one -> one.name)))
              .map(name -> name.substring(0, name.indexOf('.') + 1).replace('.', '/'))
              .collect(toSet());
      Predicate<String> isWanted =
          one ->
              (one.endsWith("/") || one.endsWith(".class"))
                  && (!one.contains("/") || tops.contains(one.substring(0, one.indexOf('/') + 1)));
      add(FolderWalk.filesIn(path, isWanted, omissions), container);
    } else if (Files.isDirectory(path) && isNew(path)) {
      read(path, container);
    } else if (Files.isRegularFile(path) && isNew(path)) {
      StoredFile file = new StoredFile(String.valueOf(path.getFileName()), path);
      readArchive(file, container, JAVA_ARCHIVE.matcher(file.path).find());
    }
  }

  @Override
  public void close() throws IOException {
    while (!open.isEmpty()) {
      open.pop().close();
    }
  }
}
