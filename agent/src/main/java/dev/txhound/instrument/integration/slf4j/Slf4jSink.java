package dev.txhound.instrument.integration.slf4j;

import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.integration.Probes;
import dev.txhound.support.reflect.Getters;
import dev.txhound.watch.export.LoggerExport;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** Logs through the application's SLF4J, once that has found its provider. */
@NullMarked
final class Slf4jSink implements LoggerExport.Sink {
  private static final int STARTED = 3;

  private final Probes probes;
  private final List<LoggerExport.Source> sources;

  Slf4jSink(Probes probes, List<LoggerExport.Source> sources) {
    this.probes = probes;
    this.sources = sources;
  }

  @Override
  public boolean say(boolean isKnown, String message, Map<String, Object> values)
      throws ReflectiveOperationException {
    for (Class<?> entrance : probes.loadedClasses("org.slf4j.LoggerFactory")) {
      Field state = entrance.getDeclaredField("INITIALIZATION_STATE");
      if (state.trySetAccessible() && state.getInt(null) == STARTED) {
        // A layout may load its parts through the thread.
        Thread thread = Thread.currentThread();
        ClassLoader own = thread.getContextClassLoader();
        thread.setContextClassLoader(entrance.getClassLoader());
        try {
          log(entrance, isKnown, message, values);
        } finally {
          thread.setContextClassLoader(own);
        }
        return true;
      }
    }
    return false;
  }

  private void log(Class<?> entrance, boolean isKnown, String message, Map<String, Object> values)
      throws ReflectiveOperationException {
    Object logger = loggerOf(requireNonNull(Getters.ofClass(entrance, "getILoggerFactory")));
    Class<?> type = Class.forName("org.slf4j.Logger", false, entrance.getClassLoader());
    if (Stream.of(type.getMethods()).anyMatch(method -> method.getName().equals("atWarn"))) {
      Method level = isKnown ? type.getMethod("atInfo") : type.getMethod("atWarn");
      Object event = level.invoke(logger);
      Method add = level.getReturnType().getMethod("addKeyValue", String.class, Object.class);
      for (Map.Entry<String, Object> value : values.entrySet()) {
        event = add.invoke(event, value.getKey(), value.getValue());
      }
      level.getReturnType().getMethod("log", String.class).invoke(event, message);
      return;
    }
    // Version 1 has no pairs but those of the thread, which is the agent's.
    Class<?> context = Class.forName("org.slf4j.MDC", true, entrance.getClassLoader());
    for (Map.Entry<String, Object> value : values.entrySet()) {
      context
          .getMethod("put", String.class, String.class)
          .invoke(null, value.getKey(), value.getValue().toString());
    }
    try {
      Method level =
          isKnown ? type.getMethod("info", String.class) : type.getMethod("warn", String.class);
      level.invoke(logger, message);
    } finally {
      context.getMethod("clear").invoke(null);
    }
  }

  private @Nullable Object loggerOf(Object factory) throws ReflectiveOperationException {
    for (LoggerExport.Source source : sources) {
      Object logger = source.loggerOf(factory);
      if (logger != null) {
        return logger;
      }
    }
    return Getters.get(factory, "getLogger", String.class, LoggerExport.NAME);
  }
}
