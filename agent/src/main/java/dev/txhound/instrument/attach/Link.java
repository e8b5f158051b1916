package dev.txhound.instrument.attach;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Properties;

/** An open line to another JVM. */
interface Link extends Closeable {
  Properties systemProperties() throws IOException;

  Properties agentProperties() throws IOException;

  void loadAgent(Path jar, String options) throws IOException;
}
