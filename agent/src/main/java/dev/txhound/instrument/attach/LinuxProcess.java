package dev.txhound.instrument.attach;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What Linux says of a process. An attach begins with SIGQUIT, which ends most programs and makes a
 * JVM with attach disabled dump its threads, so everything is checked here first.
 */
final class LinuxProcess {
  private static final int SIGQUIT_BIT = 1 << 2;
  private static final Pattern PERF_DATA = Pattern.compile("(?m) (/.*/hsperfdata_[^/\\n]*/\\d+)$");
  private static final Pattern DISABLING_FLAG = Pattern.compile("([+-])DisableAttachMechanism");
  private static final Pattern OPTIONS_FILE =
      Pattern.compile("(?:^|[\\s\\x00])(?:@|-XX:VMOptionsFile=|-XX:Flags=)([^\\s\\x00]+)");

  final long pid;
  private final Path proc;

  LinuxProcess(long pid) {
    this.pid = pid;
    this.proc = Path.of("/proc", Long.toString(pid));
  }

  static boolean isLinux() {
    return Files.exists(Path.of("/proc/self/status"));
  }

  /** Throws unless it is a HotSpot JVM of this user. */
  void requireOwnJvm() throws IOException, Unreachable {
    if (!Files.exists(proc) || status("State").get(0).equals("Z")) {
      throw new Unreachable(pid, "does not exist");
    }
    if (!status("Tgid").get(0).equals(Long.toString(pid))) {
      throw new Unreachable(pid, "is a thread of process " + status("Tgid").get(0));
    }
    LinuxProcess self = new LinuxProcess(ProcessHandle.current().pid());
    if (!effective("Uid").equals(self.effective("Uid"))) {
      String user =
          ProcessHandle.of(pid).flatMap(handle -> handle.info().user()).orElse(effective("Uid"));
      throw new Unreachable(pid, "belongs to another user, " + user + "; run txhound as that user");
    }
    if (!effective("Gid").equals(self.effective("Gid")) && !self.effective("Uid").equals("0")) {
      throw new Unreachable(
          pid, "runs with another group, " + effective("Gid") + "; run txhound with that group");
    }
    String maps = text(proc.resolve("maps"));
    if (!maps.contains("/libjvm.so")) {
      throw new Unreachable(pid, "is not a JVM: it is " + status("Name").get(0));
    }
    if (maps.contains("/libj9vm")) {
      throw new Unreachable(
          pid, "is an OpenJ9 JVM, and txhound attaches to HotSpot only; start it with -javaagent");
    }
  }

  /** Throws unless it would answer. */
  void requireListening() throws IOException, Unreachable {
    if (status("State").get(0).equalsIgnoreCase("T")) {
      throw new Unreachable(pid, "is stopped, and could not answer");
    }
    if (Files.exists(inside("/tmp/.java_pid" + ownPid()))) {
      return;
    }
    if (hasAttachDisabled()) {
      throw new Unreachable(
          pid, "has attach disabled by -XX:+DisableAttachMechanism; start it with -javaagent");
    }
    if ((Long.parseUnsignedLong(status("SigCgt").get(0), 16) & SIGQUIT_BIT) == 0) {
      throw new Unreachable(
          pid, "does not listen for an attach: it is still starting, or runs with -Xrs");
    }
    if (!Files.isWritable(inside("/tmp"))) {
      throw new Unreachable(
          pid, "cannot open its attach socket, because its /tmp cannot be written");
    }
  }

  private boolean hasAttachDisabled() throws IOException {
    String capabilities = counter("sun.rt.jvmCapabilities");
    if (capabilities != null) {
      return capabilities.startsWith("0");
    }
    // In the order in which the JVM reads them, as the last flag wins.
    String flags =
        String.join(
            " ",
            variable("JAVA_TOOL_OPTIONS"),
            variable("JDK_JAVA_OPTIONS"),
            text(proc.resolve("cmdline")),
            variable("_JAVA_OPTIONS"));
    StringBuilder all = new StringBuilder();
    Matcher file = OPTIONS_FILE.matcher(flags);
    while (file.find()) {
      Path named =
          file.group(1).startsWith("/")
              ? inside(file.group(1))
              : proc.resolve("cwd").resolve(file.group(1));
      file.appendReplacement(
          all, Matcher.quoteReplacement(" " + (Files.isRegularFile(named) ? text(named) : "")));
    }
    return DISABLING_FLAG
        .matcher(file.appendTail(all))
        .results()
        .reduce((earlier, later) -> later)
        .map(flag -> flag.group(1).equals("+"))
        .orElse(false);
  }

  /** Its main class or jar. The arguments are left out, since they may hold secrets. */
  String program() throws IOException {
    String command = counter("sun.rt.javaCommand");
    return command == null ? status("Name").get(0) : command.split(" ", 2)[0];
  }

  /** Whether it sees the same file under this path. In a container of its own it may not. */
  boolean canRead(Path file) throws IOException {
    Path seen = inside(file.toString());
    return Files.isReadable(seen) && Files.size(seen) == Files.size(file);
  }

  boolean sharesTmpAndPids() throws IOException {
    return ownPid().equals(Long.toString(pid)) && Files.isSameFile(inside("/tmp"), Path.of("/tmp"));
  }

  /**
   * A text among HotSpot's performance counters, which is stored behind its name. Null if they are
   * off.
   */
  private @Nullable String counter(String name) throws IOException {
    Matcher mapped = PERF_DATA.matcher(text(proc.resolve("maps")));
    if (!mapped.find() || !Files.isReadable(inside(mapped.group(1)))) {
      return null;
    }
    Matcher value =
        Pattern.compile(Pattern.quote(name) + "\\x00{1,8}([^\\x00]+)")
            .matcher(text(inside(mapped.group(1))));
    return value.find() ? value.group(1) : null;
  }

  private String variable(String name) throws IOException {
    return Stream.of(text(proc.resolve("environ")).split("\0", -1))
        .filter(entry -> entry.startsWith(name + "="))
        .map(entry -> entry.substring(name.length() + 1))
        .findFirst()
        .orElse("");
  }

  /** The id by which it knows itself, which differs inside a container. */
  private String ownPid() throws IOException {
    List<String> ids = status("NSpid");
    return ids.isEmpty() ? Long.toString(pid) : ids.get(ids.size() - 1);
  }

  private String effective(String ids) throws IOException {
    return status(ids).get(1);
  }

  private List<String> status(String key) throws IOException {
    return text(proc.resolve("status"))
        .lines()
        .filter(line -> line.startsWith(key + ":"))
        .flatMap(line -> Stream.of(line.substring(key.length() + 1).strip().split("\\s+", -1)))
        .collect(toList());
  }

  private Path inside(String absolutePath) {
    return Path.of(proc + "/root" + absolutePath);
  }

  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }
}
