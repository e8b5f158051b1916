package dev.txhound.instrument.attach;

import com.sun.jna.LastErrorException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import net.bytebuddy.agent.VirtualMachine;
import net.bytebuddy.agent.VirtualMachine.ForHotSpot;
import net.bytebuddy.agent.VirtualMachine.ForHotSpot.Connection.ForJnaPosixSocket;
import org.apache.commons.io.function.IOSupplier;

/**
 * For a runtime without the attach module: Byte Buddy speaks the protocol, and JNA sends the
 * signal.
 */
final class NativeLink implements Link {
  private static final int ATTEMPTS = 200;
  private static final int PAUSE_MILLIS = 50;

  private final VirtualMachine jvm;

  NativeLink(long pid) throws IOException {
    try {
      jvm =
          ForHotSpot.attach(
              Long.toString(pid),
              new ForJnaPosixSocket.Factory("/tmp", ATTEMPTS, PAUSE_MILLIS, TimeUnit.MILLISECONDS));
    } catch (IllegalStateException e) {
      throw new IOException(e.getMessage(), e);
    } catch (LinkageError e) {
      throw new IOException(
          "this Java has no module jdk.attach, and txhound's stand-in for it did not load: "
              + e.getMessage(),
          e);
    }
  }

  @Override
  public Properties systemProperties() throws IOException {
    return ask(jvm::getSystemProperties);
  }

  @Override
  public Properties agentProperties() throws IOException {
    return ask(jvm::getAgentProperties);
  }

  @Override
  public void loadAgent(Path jar, String options) throws IOException {
    ask(
        () -> {
          jvm.loadAgent(jar.toString(), options);
          return true;
        });
  }

  /** Both libraries report a refusal or a lost socket unchecked. */
  private static <T> T ask(IOSupplier<T> question) throws IOException {
    try {
      return question.get();
    } catch (IllegalStateException | LastErrorException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public void close() throws IOException {
    jvm.detach();
  }
}
