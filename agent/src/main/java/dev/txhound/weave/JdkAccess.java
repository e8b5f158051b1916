package dev.txhound.weave;

import java.lang.instrument.Instrumentation;
import java.util.Map;
import java.util.Set;

/**
 * Opens packages of the JDK, or of another named module, to the agent's own module, and to nobody
 * else.
 */
public final class JdkAccess {
  private JdkAccess() {}

  public static void open(Instrumentation instrumentation, Module module, String packageName) {
    Module agent = JdkAccess.class.getModule();
    // Even if it is open already: before Java 16 that kind of access prints a warning.
    Map<String, Set<Module>> opens = Map.of(packageName, Set.of(agent));
    instrumentation.redefineModule(module, Set.of(), Map.of(), opens, Set.of(), Map.of());
  }
}
