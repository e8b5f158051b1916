package dev.txhound.instrument.integration.jetty;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.support.config.Operation.SEND;
import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.instrument.probe.call.BlockingClientProbe;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import dev.txhound.watch.targets.Target;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** Jetty's server and client. */
@NullMarked
public final class JettyIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    String jars = "org.eclipse.jetty:jetty-client,jetty-http,jetty-io,jetty-server,jetty-util";
    fit.range("Jetty 9 to 11", jars, "org.eclipse.jetty.http2:http2-server")
        .at("9.4.46.v20220331", "11.0.26");
    fit.range("Jetty 12", jars).at("12.0.1", "12.1.15");
    for (String request : List.of("client.HttpRequest", "client.transport.HttpRequest")) {
      fit.reads("org.eclipse.jetty." + request, "getHost()", "getPort()", "abort(Throwable)");
    }
    String server = JettyProbe.PACKAGE;
    fit.reads(
        server + "internal.HttpChannelState$ChannelRequest",
        "getMethod()",
        "getHttpURI().getPath()",
        "getHeaders().get(String)",
        "getConnectionMetaData().getConnection().getEndPoint().getTransport()",
        "_httpChannelState._committedContentLength",
        "_httpChannelState._response._contentBytesWritten",
        "_httpChannelState._response.hasLastWrite()",
        "_httpChannelState._response.isCommitted()",
        "_httpChannelState._response.getStatus()");
    fit.reads(server + "Request$Wrapper", "getWrapped()");
    fit.reads(
        server + "HttpChannel",
        "_request.getMethod()",
        "_request.getRequestURI()",
        "_request.getHeader(String)",
        "_request.getHttpChannel()",
        "_response._out.isClosed()",
        "getEndPoint().getTransport()",
        "isCommitted()",
        "getResponse().getStatus()");
  }

  @Override
  public void describe(Library library) {
    library.classes(Role.WAITS_FOR_IO, "org.eclipse.jetty.client.");
    library.classes(Role.MEANS_TO_ANSWER, "org.eclipse.jetty.util.Callback");
  }

  @Override
  public void declare(Apis apis) {
    apis.client("org.eclipse.jetty.client.(api.)?Request").methods("send");
    apis.client("org.eclipse.jetty.client.HttpClient").methods("GET|FORM");
  }

  @Override
  public void install(Probes probes) {
    new JettyProbe().declare(probes.requests);
    new OlderJettyProbe().declare(probes.requests);
    probes.work.runs(
        in("org.eclipse.jetty.util.thread.QueuedThreadPool", "runJob(")
            .passing(argument(0))
            .ifPresent());
    for (String request :
        List.of(
            "org.eclipse.jetty.client.transport.HttpRequest",
            "org.eclipse.jetty.client.HttpRequest")) {
      probes.io.addAsynchronous(SEND, in(request, "send("), (call, none) -> target(call));
      BlockingClientProbe.declare(
          probes.calls,
          in(request, "send()"),
          JettyIntegration::target,
          (call, cause) -> get(call, "abort", Throwable.class, cause));
    }
  }

  private static @Nullable Target target(@Nullable Object request)
      throws ReflectiveOperationException {
    return Endpoints.of(request, "getHost", "getPort");
  }
}
