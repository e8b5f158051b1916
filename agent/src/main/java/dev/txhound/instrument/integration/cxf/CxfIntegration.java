package dev.txhound.instrument.integration.cxf;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.integration.jaxrs.Routes;
import dev.txhound.instrument.integration.servlet.ServletPaths;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.support.library.Fit;
import dev.txhound.support.reflect.FieldPath;
import dev.txhound.support.reflect.Getters;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** The templates by which CXF found a request's resource method. */
@NullMarked
public final class CxfIntegration implements Integration {
  private static final FieldPath ADDRESS = new FieldPath("path");

  private final Routes routes = new Routes();

  @Override
  public void fits(Fit fit) {
    fit.range("CXF", "org.apache.cxf:cxf-core,cxf-rt-frontend-jaxrs,cxf-rt-transports-http")
        .at("3.5.2", "4.2.4");
    fit.reads(
        "org.apache.cxf.jaxrs.model.OperationResourceInfo",
        "isSubResourceLocator()",
        "getURITemplate().getValue()",
        "getClassResourceInfo().getURITemplate().getValue()");
    fit.reads("org.apache.cxf.message.Message", "getDestination().path");
    fit.texts("HTTP.REQUEST");
  }

  @Override
  public void install(Probes probes) {
    probes
        .hooks
        .findingNoViolation()
        .addForWork(
            in("org.apache.cxf.jaxrs.utils.JAXRSUtils", "pushOntoStack(")
                .passing(argument(0), argument(2)),
            (thread, operation, message) -> {
              noteStep(thread, operation, message);
              return null;
            });
  }

  private void noteStep(ThreadContext thread, @Nullable Object operation, @Nullable Object message)
      throws ReflectiveOperationException {
    if (routes.beginAt(thread, base(message))) {
      // The path of a class counts only where no locator led to it.
      routes.passThrough(thread, template(get(operation, "getClassResourceInfo")));
    }
    if (Getters.is(operation, "isSubResourceLocator")) {
      routes.passThrough(thread, template(operation));
    } else {
      routes.endAt(thread, template(operation));
    }
  }

  /** An endpoint's address is a whole URL, or else a path beneath CXF's servlet. */
  private static String base(@Nullable Object message) throws ReflectiveOperationException {
    String address = Objects.toString(ADDRESS.read(get(message, "getDestination")), "");
    int scheme = address.indexOf("://");
    if (scheme >= 0) {
      int path = address.indexOf('/', scheme + "://".length());
      return path < 0 ? "" : address.substring(path);
    }
    Object request = message instanceof Map ? ((Map<?, ?>) message).get("HTTP.REQUEST") : null;
    return ServletPaths.prefix(request) + "/" + address;
  }

  private static @Nullable Object template(@Nullable Object owner)
      throws ReflectiveOperationException {
    return get(get(owner, "getURITemplate"), "getValue");
  }
}
