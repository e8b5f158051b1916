package dev.txhound.probe.jdbc;

import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.argument;

import dev.txhound.probe.Getters;
import dev.txhound.probe.Hook;
import dev.txhound.probe.Hooks;
import dev.txhound.rules.Overseer;
import dev.txhound.track.Hold;
import dev.txhound.track.Transaction;
import dev.txhound.weave.Operand;
import java.util.List;

/** The end of an inbound request, which no transaction that it began should outlive. */
final class RequestEndProbe {
  private RequestEndProbe() {}

  static void declare(Hooks hooks, Overseer overseer) {
    Hook serves =
        (thread, servletRequest, none) -> {
          Hold before = thread.worker.current();
          return (result, failure) -> {
            Hold after = thread.worker.current();
            if (after instanceof Transaction
                && after != before
                && !Boolean.TRUE.equals(Getters.get(servletRequest, "isAsyncStarted"))) {
              overseer.requestEnded(after, thread.worker);
            }
          };
        };
    for (String api : List.of("jakarta", "javax")) {
      hooks.add(
          in(api + ".servlet.http.HttpServlet", "service(L" + api + "/servlet/ServletRequest;")
              .passing(argument(0)),
          serves);
    }
    hooks.add(
        in("com.sun.net.httpserver.Filter$Chain", "doFilter(").passing(Operand.NOTHING), serves);
  }
}
