package dev.txhound.instrument.integration.slf4j;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import dev.txhound.watch.export.Exports;
import org.jspecify.annotations.NullMarked;

/** SLF4J. */
@NullMarked
public final class Slf4jIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("SLF4J", "org.slf4j:slf4j-api")
        .at("1.7.36", "2.0.0", "2.0.20")
        .since("2.0.0", "Logger.at");
    fit.reads(
        "org.slf4j.LoggerFactory", "INITIALIZATION_STATE", "getILoggerFactory().getLogger(String)");
    fit.reads(
        "org.slf4j.Logger",
        "info(String)",
        "warn(String)",
        "atInfo()",
        "atWarn().addKeyValue(String,Object).log(String)");
    fit.reads("org.slf4j.MDC", "put(String,String)", "clear()");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.LOGGING);
  }

  @Override
  public void install(Probes probes) {
    Exports exports = probes.rules.exports;
    if (exports != null && exports.logger != null) {
      exports.logger.sink = new Slf4jSink(probes, exports.logger.sources);
    }
  }
}
