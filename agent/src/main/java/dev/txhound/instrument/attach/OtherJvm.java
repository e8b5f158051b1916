package dev.txhound.instrument.attach;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Another JVM of this user. */
public final class OtherJvm implements Closeable {
  /** The attach protocol's limit on the jar's path and the options together. */
  private static final int MAX_ARGUMENT_BYTES = 1024;

  private static final boolean HAS_ATTACH_MODULE =
      ModuleLayer.boot().findModule("jdk.attach").isPresent();

  private final long pid;
  private final Link link;

  private OtherJvm(long pid, Link link) {
    this.pid = pid;
    this.link = link;
  }

  /** Each with its main class or jar, by process id. */
  public static Map<Long, String> list() {
    Map<Long, String> programs = new TreeMap<>();
    if (LinuxProcess.isLinux()) {
      for (long pid : ProcessHandle.allProcesses().mapToLong(ProcessHandle::pid).toArray()) {
        try {
          LinuxProcess process = new LinuxProcess(pid);
          process.requireOwnJvm();
          programs.put(pid, process.program());
        } catch (IOException | Unreachable notOneOfThem) {
          // Or it has just ended.
        }
      }
    } else if (HAS_ATTACH_MODULE) {
      programs.putAll(JdkLink.list());
    }
    programs.remove(ProcessHandle.current().pid());
    return programs;
  }

  /**
   * Connects, if that can do the process no harm.
   *
   * @param jar one that it must be able to read
   */
  public static OtherJvm connect(long pid, @Nullable Path jar) throws IOException, Unreachable {
    if (pid == ProcessHandle.current().pid()) {
      throw new Unreachable(pid, "is this command itself");
    }
    if (LinuxProcess.isLinux()) {
      check(new LinuxProcess(pid), jar);
    } else if (!HAS_ATTACH_MODULE) {
      throw new Unreachable(pid, "cannot be reached without a JDK, except on Linux");
    } else if (!list().containsKey(pid)) {
      throw new Unreachable(pid, "is not a JVM of this user that allows an attach");
    }
    try {
      return new OtherJvm(pid, HAS_ATTACH_MODULE ? new JdkLink(pid) : new NativeLink(pid));
    } catch (IOException e) {
      throw new IOException("could not attach to JVM " + pid + ": " + e.getMessage(), e);
    }
  }

  private static void check(LinuxProcess process, @Nullable Path jar)
      throws IOException, Unreachable {
    process.requireOwnJvm();
    process.requireListening();
    if (!HAS_ATTACH_MODULE && !process.sharesTmpAndPids()) {
      throw new Unreachable(
          process.pid, "is in another container; run txhound in there, or with a JDK");
    }
    if (jar != null && !process.canRead(jar)) {
      throw new Unreachable(
          process.pid, "cannot read " + jar + "; copy the jar to that path in its container");
    }
  }

  public static boolean fits(Path jar, String options) {
    return (jar + "=" + options).getBytes(UTF_8).length <= MAX_ARGUMENT_BYTES;
  }

  /** Returns the outcome and the message of the agent's {@link Mailbox#ANSWER}. */
  public Map.Entry<String, String> load(Path jar, String options) throws IOException {
    if (link.systemProperties().getProperty("java.specification.version", "").startsWith("1.")) {
      return Map.entry(
          Mailbox.REFUSED, "JVM " + pid + " runs Java 8 or older, and txhound needs 11 or newer");
    }
    String before = link.agentProperties().getProperty(Mailbox.ANSWER, "");
    String cause = "see its standard error";
    try {
      link.loadAgent(jar, options);
    } catch (IOException e) {
      // Some clients misread the success of a JVM of another version, so only the agent's answer
      // counts.
      cause = String.valueOf(e.getMessage()).strip();
    }
    String answer = link.agentProperties().getProperty(Mailbox.ANSWER, "");
    if (answer.equals(before)) {
      return Map.entry(
          Mailbox.FAILED,
          "JVM "
              + pid
              + " did not load the agent ("
              + cause
              + "). It needs the module java.instrument, and must not run with -XX:-EnableDynamicAgentLoading.");
    }
    String[] words = answer.split(" ", 3);
    return Map.entry(words[1], words[2]);
  }

  /** Null if the agent is not at work there. */
  public @Nullable String status() throws IOException {
    return link.agentProperties().getProperty(Mailbox.STATUS);
  }

  @Override
  public void close() throws IOException {
    link.close();
  }
}
