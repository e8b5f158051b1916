package dev.txhound.instrument.integration.opentelemetry;

import dev.txhound.instrument.integration.Probes;
import dev.txhound.support.reflect.Getters;
import dev.txhound.watch.caller.Span;
import dev.txhound.watch.caller.Tracers;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Asks OpenTelemetry for the current span, once somebody else has started its context storage. */
final class CurrentSpans implements Tracers.Tracer {
  /** To be the first to use it would shut out the wrappers that the application is yet to add. */
  static final String STORAGE = "io.opentelemetry.context.LazyStorage";

  static final String API = "io.opentelemetry.api.";
  static final String OF_AGENT = "io.opentelemetry.javaagent.shaded." + API;

  /** One copy of the API. */
  private static final class Api {
    final Method current;
    final Method builder;
    final Class<?> attributes;

    Api(Class<?> span) throws ReflectiveOperationException {
      String name = span.getName().replace("trace.Span", "common.Attributes");
      attributes = Class.forName(name, false, span.getClassLoader());
      current = span.getMethod("current");
      builder = attributes.getMethod("builder");
    }
  }

  /** Kept by the class of its spans, so that it keeps no application alive. */
  private static final ClassValue<Optional<Api>> APIS =
      new ClassValue<>() {
        @Override
        protected Optional<Api> computeValue(Class<?> span) {
          try {
            return Optional.of(new Api(span));
          } catch (ReflectiveOperationException otherVersion) {
            return Optional.empty();
          }
        }
      };

  private final Probes probes;
  private volatile @Nullable List<WeakReference<Class<?>>> spanTypes;

  CurrentSpans(Probes probes) {
    this.probes = probes;
  }

  void lookAgain() {
    spanTypes = null;
    probes.rules.tracker.tracers.oneTakesEvents();
  }

  private List<WeakReference<Class<?>>> find() {
    List<WeakReference<Class<?>>> found = new ArrayList<>();
    add(found, OF_AGENT, null);
    // Under the agent, the application's own copy only passes calls on.
    for (Class<?> storage : found.isEmpty() ? probes.loadedClasses(STORAGE) : List.<Class<?>>of()) {
      add(found, API, storage.getClassLoader());
    }
    if (!found.isEmpty()) {
      probes.rules.tracker.tracers.oneTakesEvents();
    }
    return found;
  }

  private static void add(
      List<WeakReference<Class<?>>> found, String api, @Nullable ClassLoader loader) {
    try {
      found.add(new WeakReference<>(Class.forName(api + "trace.Span", false, loader)));
    } catch (ClassNotFoundException absent) {
      // Then it has no spans.
    }
  }

  @Override
  public @Nullable Span current() throws ReflectiveOperationException {
    List<WeakReference<Class<?>>> known = spanTypes;
    if (known == null) {
      known = find();
      spanTypes = known;
    }
    for (int i = 0; i < known.size(); i++) {
      Class<?> type = known.get(i).get();
      Api api = type == null ? null : APIS.get(type).orElse(null);
      Object span = api == null ? null : api.current.invoke(null);
      if (api != null
          && span != null
          && Getters.is(Getters.get(span, "getSpanContext"), "isValid")) {
        return new OpenSpan(api, span);
      }
    }
    return null;
  }

  private static final class OpenSpan implements Span {
    private final Api api;
    private final Object span;

    OpenSpan(Api api, Object span) {
      this.api = api;
      this.span = span;
    }

    @Override
    public @Nullable String traceId() throws ReflectiveOperationException {
      return (String) Getters.get(Getters.get(span, "getSpanContext"), "getTraceId");
    }

    @Override
    public Object handle() {
      return span;
    }

    @Override
    public boolean addEvent(String name, Map<String, Object> attributes)
        throws ReflectiveOperationException {
      if (!Getters.is(span, "isRecording")) {
        return false;
      }
      Object builder = api.builder.invoke(null);
      for (Map.Entry<String, Object> attribute : attributes.entrySet()) {
        Object value = attribute.getValue();
        Class<?> type =
            value instanceof Long
                ? long.class
                : value instanceof Double ? double.class : String.class;
        api.builder
            .getReturnType()
            .getMethod("put", String.class, type)
            .invoke(builder, attribute.getKey(), value);
      }
      api.current
          .getDeclaringClass()
          .getMethod("addEvent", String.class, api.attributes)
          .invoke(span, name, Getters.get(builder, "build"));
      return true;
    }
  }
}
