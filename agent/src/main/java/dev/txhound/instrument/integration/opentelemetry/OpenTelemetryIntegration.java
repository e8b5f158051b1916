package dev.txhound.instrument.integration.opentelemetry;

import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.library.Fit;
import dev.txhound.watch.export.Exports;
import java.util.List;

/** OpenTelemetry's agent and API, and so Micrometer Tracing's bridge to them. */
public final class OpenTelemetryIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range(
            "OpenTelemetry",
            "io.opentelemetry:opentelemetry-api,opentelemetry-context,opentelemetry-sdk-trace")
        .at("1.14.0", "1.68.0");
    fit.range("OpenTelemetry's agent", "io.opentelemetry.javaagent:opentelemetry-javaagent")
        .at("1.14.0", "2.34.0");
    for (String api : List.of(CurrentSpans.API, CurrentSpans.OF_AGENT)) {
      fit.reads(
          api + "trace.Span",
          "current()",
          "isRecording()",
          "getSpanContext().isValid()",
          "getSpanContext().getTraceId()",
          "addEvent(String,Attributes)");
      fit.reads(
          api + "common.Attributes",
          "builder().put(String,long)",
          "builder().put(String,double)",
          "builder().put(String,String)",
          "builder().build()");
    }
  }

  @Override
  public void install(Probes probes) {
    CurrentSpans spans = new CurrentSpans(probes);
    probes.rules.tracker.tracers.add(spans);
    Hooks hooks = probes.hooks.findingNoViolation();
    hooks.add(
        HookPoint.in(CurrentSpans.STORAGE, "createStorage(").ifPresent(),
        (thread, none, nothing) -> (storage, failure) -> spans.lookAgain());
    Exports exports = probes.rules.exports;
    if (exports != null && exports.toSpans) {
      // The agent's own SDK has this name too.
      hooks.add(
          HookPoint.in("io.opentelemetry.sdk.trace.SdkSpan", "end(").ifPresent(),
          (thread, span, none) -> {
            exports.spanEnds(requireNonNull(span));
            return null;
          });
    }
  }
}
