package dev.txhound.probe;

import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.argument;

import dev.txhound.weave.HookPoint;
import java.util.List;

/** The servlet API, under both of its names. */
public final class Servlets {
  private Servlets() {}

  /** Where a servlet is given a request, which is the hook's subject. */
  public static List<HookPoint> service() {
    return List.of(service("jakarta"), service("javax"));
  }

  private static HookPoint service(String api) {
    return in(api + ".servlet.http.HttpServlet", "service(L" + api + "/servlet/ServletRequest;")
        .passing(argument(0));
  }
}
