package dev.txhound.instrument.boot;

import dev.txhound.log.Problems;
import dev.txhound.watch.export.LoggerExport;

/** The thread that uses the application's logger, so that a stuck appender stalls nothing else. */
final class LoggerThread extends PeriodicThread {
  private final LoggerExport export;

  LoggerThread(LoggerExport export, Problems problems) {
    super("txhound-export", 500, problems);
    this.export = export;
    export.wake = this::wake;
  }

  @Override
  void round() {
    export.sayNews(false);
  }

  @Override
  void lastRound() {
    export.sayNews(true);
  }
}
