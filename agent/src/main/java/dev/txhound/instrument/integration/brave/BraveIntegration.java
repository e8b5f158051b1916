package dev.txhound.instrument.integration.brave;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.library.Fit;
import dev.txhound.support.reflect.Getters;
import dev.txhound.watch.caller.Span;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** Brave, and so Micrometer Tracing's bridge to it. */
@NullMarked
public final class BraveIntegration implements Integration {
  private static final String TRACING = "brave.Tracing";

  /** Null until it is looked for, and again when there may be another. */
  private volatile @Nullable List<WeakReference<Class<?>>> types;

  @Override
  public void fits(Fit fit) {
    fit.range("Brave", "io.zipkin.brave:brave").at("5.13.9", "6.3.1");
    fit.reads(TRACING, "current().currentTraceContext().get().traceIdString()");
  }

  @Override
  public void install(Probes probes) {
    probes
        .hooks
        .findingNoViolation()
        .add(
            HookPoint.in(TRACING + "$Builder", "build(").ifPresent(),
            (thread, builder, none) -> (tracing, failure) -> types = null);
    probes.rules.tracker.tracers.add(() -> current(probes));
  }

  private @Nullable Span current(Probes probes) throws ReflectiveOperationException {
    List<WeakReference<Class<?>>> known = types;
    if (known == null) {
      known = new ArrayList<>();
      for (Class<?> type : probes.loadedClasses(TRACING)) {
        known.add(new WeakReference<>(type));
      }
      types = known;
    }
    for (WeakReference<Class<?>> reference : known) {
      Class<?> type = reference.get();
      Object tracing = type == null ? null : Getters.ofClass(type, "current");
      Object context = Getters.get(Getters.get(tracing, "currentTraceContext"), "get");
      if (context != null) {
        return spanOf(context);
      }
    }
    return null;
  }

  private static Span spanOf(Object context) {
    return new Span() {
      @Override
      public @Nullable String traceId() throws ReflectiveOperationException {
        return (String) Getters.get(context, "traceIdString");
      }

      @Override
      public Object handle() {
        return context;
      }
    };
  }
}
