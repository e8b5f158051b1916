package dev.txhound.log;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.util.LogbackMDCAdapter;
import ch.qos.logback.core.LayoutBase;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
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
            logger = standardError();
          }
          logger.warn(message);
        });
  }

  public void close(Duration patience) throws InterruptedException {
    printer.shutdown();
    boolean unused = printer.awaitTermination(patience.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** Built in code, because Logback's own set-up would obey the host's properties and files. */
  private static Logger standardError() {
    LoggerContext context = new LoggerContext();
    context.setMDCAdapter(new LogbackMDCAdapter());
    LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
    encoder.setLayout(
        new LayoutBase<>() {
          @Override
          public String doLayout(ILoggingEvent event) {
            return "txhound: " + event.getMessage() + System.lineSeparator();
          }
        });
    OutputStreamAppender<ILoggingEvent> appender = new OutputStreamAppender<>();
    appender.setContext(context);
    appender.setEncoder(encoder);
    appender.setOutputStream(new StandardError());
    appender.start();
    ch.qos.logback.classic.Logger root = context.getLogger(Logger.ROOT_LOGGER_NAME);
    root.addAppender(appender);
    return root;
  }
}
