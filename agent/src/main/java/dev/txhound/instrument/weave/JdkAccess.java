package dev.txhound.instrument.weave;

import java.lang.instrument.Instrumentation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Opens packages of the JDK, or of another named module, to the agent's own module, and to nobody
 * else.
 */
public final class JdkAccess {
  /** Those of the boot layer. Opening one copies the names of all that its module has. */
  private static final Set<String> opened = new HashSet<>();

  private JdkAccess() {}

  public static synchronized void open(
      Instrumentation instrumentation, Module module, String... packages) {
    Map<String, Set<Module>> opens = new HashMap<>();
    for (String name : packages) {
      // Not Module.isOpen: before Java 16 all are, but that kind of access prints a warning.
      if (module.getLayer() != ModuleLayer.boot() || opened.add(name)) {
        opens.put(name, Set.of(JdkAccess.class.getModule()));
      }
    }
    if (!opens.isEmpty()) {
      instrumentation.redefineModule(module, Set.of(), Map.of(), opens, Set.of(), Map.of());
    }
  }
}
