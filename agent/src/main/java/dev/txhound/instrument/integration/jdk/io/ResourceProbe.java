package dev.txhound.instrument.integration.jdk.io;

import static dev.txhound.instrument.weave.HookPoint.in;
import static java.util.Objects.requireNonNull;

import dev.txhound.analysis.stack.LoaderFiles;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.instrument.weave.Operand;
import dev.txhound.support.reflect.FieldReader;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.util.List;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Learns which files the class loaders of servers, plug-ins and agents serve. A resource is read
 * when its loader has long left the stack, and by then only this tells it from data.
 */
public final class ResourceProbe {
  private static final String JDKS_ENUMERATION = "java.lang.CompoundEnumeration";
  private static final FieldReader URL_FIELD = new FieldReader("url");

  private final LoaderFiles files;

  public ResourceProbe(LoaderFiles files) {
    this.files = files;
  }

  public void declare(Hooks hooks) {
    String name = "(Ljava/lang/String;)";
    hooks.expectSubtypesOf("java.lang.ClassLoader");
    hooks.add(
        HookPoint.inClassesWith(
                List.of("getResource", "getResourceAsStream", "findResource"),
                "getResource" + name,
                "getResourceAsStream" + name,
                "findResource" + name)
            .inSubclassesOnly(),
        this::serve);
    hooks.add(in("java.net.URLClassLoader", "findResource("), this::serve);
    declareEnumerations(hooks, name);
    declareHandlers(hooks);
    // Its callers may ask it directly.
    hooks.add(
        in("java.net.URLClassLoader", "findResources(").passing(Operand.<URLClassLoader>self()),
        (thread, loader, none) -> {
          for (URL root : requireNonNull(loader).getURLs()) {
            files.serves(root);
          }
          return null;
        });
    hooks.add(
        in("sun.net.www.protocol.jar.JarURLConnection", "getInputStream("),
        (thread, connection, none) -> search(thread));
    hooks.addForWork(
        in("java.util.zip.ZipFile", "getInputStream(").passing(Operand.<ZipFile>self()),
        (thread, archive, none) -> {
          if (thread.io.isInLoader() && archive != null) {
            opened(thread, archive.getName());
          }
          return null;
        });
  }

  private void declareEnumerations(Hooks hooks, String name) {
    hooks.add(
        in(JDKS_ENUMERATION, "nextElement(").atEnd(),
        (thread, enumeration, resource) -> {
          found(resource);
          return null;
        });
    hooks.add(
        HookPoint.inClassesWith(List.of("getResources"), "getResources" + name).inSubclassesOnly(),
        (thread, loader, none) ->
            !(loader instanceof ClassLoader)
                ? null
                : (all, failure) -> {
                  if (all != null && !all.getClass().getName().equals(JDKS_ENUMERATION)) {
                    files.servesUnseenUrls();
                  }
                });
  }

  /** What a loader's own handler opens for a URL that it gave out, that loader serves. */
  private void declareHandlers(Hooks hooks) {
    hooks.expectSubtypesOf("java.net.URLConnection", "java.net.URLStreamHandler");
    hooks.add(
        HookPoint.inClassesWith(List.of("openConnection"), "openConnection(Ljava/net/URL;")
            .inSubclassesOnly()
            .passing(Operand.argument(0)),
        (thread, url, none) -> searchIfServed(thread, url));
    hooks.add(
        HookPoint.inClassesWith(
                List.of("getInputStream", "java/net/URLConnection"),
                "getInputStream()",
                "connect()")
            .inSubclassesOnly(),
        (thread, connection, none) -> searchIfServed(thread, urlOf(connection)));
  }

  private static @Nullable Object urlOf(@Nullable Object connection) {
    return connection instanceof URLConnection ? URL_FIELD.read(connection) : null;
  }

  private Hook.@Nullable Exit searchIfServed(ThreadContext thread, @Nullable Object url) {
    return url instanceof URL && files.has((URL) url) ? search(thread) : null;
  }

  /** The thread opens a file, or an entry of it. */
  void opened(ThreadContext thread, @Nullable Object path) {
    if (thread.io.isInLoader() && path != null) {
      files.serves(new File(path.toString()));
    }
  }

  private Hook.@Nullable Exit serve(
      ThreadContext thread, @Nullable Object loader, @Nullable Object none) {
    return loader instanceof ClassLoader ? search(thread) : null;
  }

  private Hook.@Nullable Exit search(ThreadContext thread) {
    Hook.Exit finds = (resource, failure) -> found(resource);
    return Hook.both(finds, thread.io.enterLoader());
  }

  private void found(@Nullable Object resource) {
    // A handler may pass the URL on to one of the JDK's.
    Object url = resource instanceof URL ? resource : urlOf(resource);
    if (url instanceof URL) {
      files.serves((URL) url);
    }
  }
}
