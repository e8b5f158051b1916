package dev.txhound.instrument.integration.spring;

import static dev.txhound.instrument.weave.HookPoint.in;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.ThreadContext;
import org.jspecify.annotations.Nullable;

/** Spring's open-session-in-view, which is not on the stack by the time that it matters. */
final class SessionInViewProbe {
  private static final String INTERCEPTOR =
      "org.springframework.orm.jpa.support.OpenEntityManagerInViewInterceptor";

  private static final String HINT =
      "open-session-in-view keeps the connection until the request ends; set spring.jpa.open-in-view=false";

  private SessionInViewProbe() {}

  static void declare(Hooks hooks) {
    hooks.add(in(INTERCEPTOR, "preHandle("), (thread, self, none) -> set(thread, true));
    hooks.add(
        in(INTERCEPTOR, "afterCompletion(", "afterConcurrentHandlingStarted("),
        (thread, self, none) -> set(thread, false));
  }

  private static Hook.@Nullable Exit set(ThreadContext thread, boolean inView) {
    thread.work().setLeaseHint(inView ? HINT : null);
    return null;
  }
}
