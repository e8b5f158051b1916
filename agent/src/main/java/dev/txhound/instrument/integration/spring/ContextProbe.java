package dev.txhound.instrument.integration.spring;

import static dev.txhound.instrument.weave.HookPoint.in;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.watch.caller.TestRun;

/** A Spring context outlives the test that happens to start it, and so do its schedulers. */
final class ContextProbe {
  private ContextProbe() {}

  static void declare(Hooks hooks) {
    hooks.add(
        in(
            "org.springframework.test.context.cache.DefaultCacheAwareContextLoaderDelegate",
            "loadContext("),
        (thread, loader, none) -> {
          TestRun test = thread.work().test();
          Hook.Exit exit = (context, failure) -> thread.work().setTest(test);
          thread.work().setTest(null);
          return exit;
        });
    // A test that starts a context or a lazy bean by itself still answers for its own thread.
    Hook<Object, Object> startsServices =
        (thread, context, none) -> {
          boolean outer = thread.work().startsServices();
          Hook.Exit exit = (result, failure) -> thread.work().setStartsServices(outer);
          thread.work().setStartsServices(true);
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
