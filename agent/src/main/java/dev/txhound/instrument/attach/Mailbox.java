package dev.txhound.instrument.attach;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.txhound.log.LogRecord;
import dev.txhound.log.RecordJson;
import dev.txhound.log.field.StatusFields;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * What the agent tells the commands {@code attach} and {@code top}. It stands in the JVM's agent
 * properties, which only the JVM's own user can fetch, over the attach socket. So there is no port
 * and no file.
 */
public final class Mailbox {
  /** The answer to the last attach: a number that grows, a word for the outcome, and a message. */
  public static final String ANSWER = "txhound.answer";

  public static final String DONE = "done";
  public static final String REFUSED = "refused";
  public static final String FAILED = "failed";

  /** What {@code top} shows, as JSON. Absent while the agent is off. */
  public static final String STATUS = "txhound.status";

  /** The class whose package must be open to the agent. */
  public static final String JDK_CLASS = "jdk.internal.vm.VMSupport";

  private static final AtomicInteger answers = new AtomicInteger();

  private Mailbox() {}

  public static void answer(String outcome, String message) throws ReflectiveOperationException {
    properties().setProperty(ANSWER, answers.incrementAndGet() + " " + outcome + " " + message);
  }

  public static void show(LogRecord<StatusFields> status) throws ReflectiveOperationException {
    properties().setProperty(STATUS, new String(RecordJson.of(status), UTF_8));
  }

  public static void showNothing() throws ReflectiveOperationException {
    properties().remove(STATUS);
  }

  private static Properties properties() throws ReflectiveOperationException {
    return (Properties) Class.forName(JDK_CLASS).getMethod("getAgentProperties").invoke(null);
  }
}
