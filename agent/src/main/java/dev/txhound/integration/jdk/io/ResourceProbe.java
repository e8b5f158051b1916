package dev.txhound.integration.jdk.io;

import static dev.txhound.weave.HookPoint.in;
import static java.util.Objects.requireNonNull;

import dev.txhound.probe.Hook;
import dev.txhound.probe.Hooks;
import dev.txhound.probe.ThreadContext;
import dev.txhound.stack.LoaderFiles;
import dev.txhound.weave.HookPoint;
import dev.txhound.weave.Operand;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Learns which files the class loaders of servers, plug-ins and agents serve. A resource is read
 * when its loader has long left the stack, and by then only this tells it from data.
 */
public final class ResourceProbe {
  private final LoaderFiles files;

  public ResourceProbe(LoaderFiles files) {
    this.files = files;
  }

  public void declare(Hooks hooks) {
    String name = "(Ljava/lang/String;)";
    hooks.expectSubtypesOf("java.lang.ClassLoader");
    hooks.add(
        HookPoint.inClassesWith(
                List.of("getResourceAsStream", "findResource"),
                "getResourceAsStream" + name,
                "findResource" + name)
            .inSubclassesOnly(),
        this::serve);
    hooks.add(in("java.net.URLClassLoader", "findResource("), this::serve);
    // What a loader gives out in an enumeration cannot be looked at. It is in a jar, or in these.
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
          if (thread.inLoader && archive != null) {
            opened(thread, archive.getName());
          }
          return null;
        });
  }

  /** The thread opens a file, or an entry of it. */
  void opened(ThreadContext thread, @Nullable Object path) {
    if (thread.inLoader && path != null) {
      files.serves(new File(path.toString()));
    }
  }

  private Hook.@Nullable Exit serve(
      ThreadContext thread, @Nullable Object loader, @Nullable Object none) {
    return loader instanceof ClassLoader ? search(thread) : null;
  }

  private Hook.Exit search(ThreadContext thread) {
    Hook.Exit exit =
        thread.inLoader
            ? (resource, failure) -> found(resource)
            : (resource, failure) -> {
              thread.inLoader = false;
              found(resource);
            };
    thread.inLoader = true;
    return exit;
  }

  private void found(@Nullable Object resource) {
    if (resource instanceof URL) {
      files.serves((URL) resource);
    }
  }
}
