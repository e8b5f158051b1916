package dev.txhound.probe.io;

import static dev.txhound.weave.HookPoint.in;

import dev.txhound.probe.Hook;
import dev.txhound.probe.Hooks;
import dev.txhound.probe.ThreadContext;
import dev.txhound.stack.LoaderFiles;
import dev.txhound.weave.HookPoint;
import java.io.File;
import java.net.URL;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Learns which files the class loaders of servers, plug-ins and agents serve. A resource is read
 * when its loader has long left the stack, and by then only this tells it from data.
 */
final class ResourceProbe {
  private final LoaderFiles files;

  ResourceProbe(LoaderFiles files) {
    this.files = files;
  }

  void declare(Hooks hooks) {
    String name = "(Ljava/lang/String;)";
    hooks.add(
        HookPoint.inAnyClass("getResourceAsStream" + name, "findResource" + name), this::serve);
    hooks.add(in("java.net.URLClassLoader", "findResource("), this::serve);
    hooks.addForWork(
        in("java.util.zip.ZipFile", "getInputStream("),
        (thread, archive, none) -> {
          if (thread.inLoader && archive != null) {
            opened(thread, ((ZipFile) archive).getName());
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
    if (!(loader instanceof ClassLoader)) {
      return null;
    }
    boolean outer = thread.inLoader;
    Hook.Exit exit =
        (resource, failure) -> {
          thread.inLoader = outer;
          if (resource instanceof URL) {
            files.serves((URL) resource);
          }
        };
    thread.inLoader = true;
    return exit;
  }
}
