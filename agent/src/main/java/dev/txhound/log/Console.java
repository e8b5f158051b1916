package dev.txhound.log;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * Prints findings and problems on a thread of its own, so that a stuck pipe stalls nothing else.
 */
public final class Console {
  private final ExecutorService printer;
  private @Nullable Logger logger;

  public Console(ThreadFactory threads) {
    printer = Executors.newSingleThreadExecutor(threads);
  }

  public void show(LogRecord record) {
    if (record.type().equals(LogRecord.FINDING)) {
      print(FindingText.whole(record));
    } else {
      print(FindingText.printable(record.text("message")));
    }
  }

  public void print(String message) {
    printer.execute(
        () -> {
          if (logger == null) {
            logger = ConsoleLogger.create();
          }
          logger.warn(message);
        });
  }

  public void close(Duration patience) throws InterruptedException {
    printer.shutdown();
    boolean unused = printer.awaitTermination(patience.toMillis(), TimeUnit.MILLISECONDS);
  }
}
