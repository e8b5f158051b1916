package dev.txhound.instrument.integration.log4j;

import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import dev.txhound.support.reflect.Getters;
import dev.txhound.watch.export.Exports;
import dev.txhound.watch.export.LoggerExport;
import java.lang.reflect.Method;
import java.util.Set;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** Log4j 1 and 2. */
@NullMarked
public final class Log4jIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Log4j 1", "log4j:log4j").at("1.2.17");
    fit.range("Log4j 2")
        .in("org.apache.logging.log4j:log4j-api,log4j-slf4j-impl")
        .at("2.17.2")
        .in("org.apache.logging.log4j:log4j-api,log4j-slf4j2-impl")
        .at("2.26.1");
    fit.reads(
        "org.apache.logging.slf4j.Log4jLoggerFactory",
        "getLoggerContexts()",
        "-newLogger(String,LoggerContext)");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.LOGGING);
  }

  @Override
  public void install(Probes probes) {
    Exports exports = probes.rules.exports;
    if (exports != null && exports.logger != null) {
      exports.logger.sources.add(Log4jIntegration::inRunningContext);
    }
  }

  /** Asked by the agent's class loader, Log4j would make and configure another context for that. */
  private static @Nullable Object inRunningContext(Object factory)
      throws ReflectiveOperationException {
    if (!factory.getClass().getName().equals("org.apache.logging.slf4j.Log4jLoggerFactory")) {
      return null;
    }
    Object context =
        ((Set<?>) requireNonNull(Getters.get(factory, "getLoggerContexts"))).iterator().next();
    for (Method method : factory.getClass().getDeclaredMethods()) {
      if (method.getName().equals("newLogger") && method.trySetAccessible()) {
        return method.invoke(factory, LoggerExport.NAME, context);
      }
    }
    throw new NoSuchMethodException("newLogger");
  }
}
