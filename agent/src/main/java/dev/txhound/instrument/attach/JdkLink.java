package dev.txhound.instrument.attach;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** Through the JDK's own attach module. */
final class JdkLink implements Link {
  private final VirtualMachine jvm;

  JdkLink(long pid) throws IOException {
    try {
      jvm = VirtualMachine.attach(Long.toString(pid));
    } catch (AttachNotSupportedException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** This user's JVMs that allow an attach, each with its main class or jar. */
  static Map<Long, String> list() {
    Map<Long, String> programs = new TreeMap<>();
    VirtualMachine.list()
        .forEach(jvm -> programs.put(Long.valueOf(jvm.id()), jvm.displayName().split(" ", 2)[0]));
    return programs;
  }

  @Override
  public Properties systemProperties() throws IOException {
    return jvm.getSystemProperties();
  }

  @Override
  public Properties agentProperties() throws IOException {
    return jvm.getAgentProperties();
  }

  @Override
  public void loadAgent(Path jar, String options) throws IOException {
    try {
      jvm.loadAgent(jar.toString(), options);
    } catch (AgentLoadException | AgentInitializationException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public void close() throws IOException {
    jvm.detach();
  }
}
