package dev.txhound.probe.test;

import static dev.txhound.weave.HookPoint.in;

import dev.txhound.caller.TestRun;
import dev.txhound.probe.Hook;
import dev.txhound.probe.Hooks;

/** A Spring context outlives the test that happens to start it, and so do its schedulers. */
final class SpringContextProbe {
  private SpringContextProbe() {}

  static void declare(Hooks hooks) {
    hooks.add(
        in(
            "org.springframework.test.context.cache.DefaultCacheAwareContextLoaderDelegate",
            "loadContext("),
        (thread, loader, none) -> {
          TestRun test = thread.holder.test;
          Hook.Exit exit = (context, failure) -> thread.holder.test = test;
          thread.holder.test = null;
          return exit;
        });
    // A test that starts a context or a lazy bean by itself still answers for its own thread.
    Hook startsServices =
        (thread, context, none) -> {
          boolean outer = thread.holder.startsServices;
          Hook.Exit exit = (result, failure) -> thread.holder.startsServices = outer;
          thread.holder.startsServices = true;
          return exit;
        };
    hooks.add(
        in("org.springframework.context.support.AbstractApplicationContext", "refresh(", "start("),
        startsServices);
    hooks.add(
        in(
            "org.springframework.beans.factory.support.DefaultSingletonBeanRegistry",
            "getSingleton(Ljava/lang/String;Lorg/springframework/beans/factory/ObjectFactory;)"),
        startsServices);
  }
}
