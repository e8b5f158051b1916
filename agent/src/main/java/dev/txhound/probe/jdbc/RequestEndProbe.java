package dev.txhound.probe.jdbc;

import static dev.txhound.weave.HookPoint.in;

import dev.txhound.probe.Hook;
import dev.txhound.probe.Hooks;
import dev.txhound.probe.Servlets;
import dev.txhound.reflect.Getters;
import dev.txhound.track.Hold;
import dev.txhound.track.Transaction;
import dev.txhound.verdict.HoldInspector;
import dev.txhound.weave.HookPoint;
import dev.txhound.weave.Operand;

/** The end of an inbound request, which no transaction that it began should outlive. */
final class RequestEndProbe {
  private RequestEndProbe() {}

  static void declare(Hooks hooks, HoldInspector holdInspector) {
    Hook serves =
        (thread, servletRequest, none) -> {
          Hold before = thread.holder.current();
          return (result, failure) -> {
            Hold after = thread.holder.current();
            if (after instanceof Transaction
                && after != before
                && !Getters.is(servletRequest, "isAsyncStarted")) {
              holdInspector.requestEnded(after, thread.holder);
            }
          };
        };
    for (HookPoint service : Servlets.service()) {
      hooks.add(service, serves);
    }
    hooks.add(
        in("com.sun.net.httpserver.Filter$Chain", "doFilter(").passing(Operand.NOTHING), serves);
  }
}
