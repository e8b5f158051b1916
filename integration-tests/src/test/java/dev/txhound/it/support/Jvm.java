package dev.txhound.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.demo.Database;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Starts a real JVM with the shipped jar, in a folder of its own. */
public final class Jvm {
  public static final String JAR = Path.of(System.getProperty("agent.jar")).normalize().toString();
  public static final String CLASS_PATH_WITH_TRACERS = System.getProperty("java.class.path");

  /** Drivers and clients under test would find a tracer, and use it. */
  public static final String CLASS_PATH =
      without(CLASS_PATH_WITH_TRACERS, "io/opentelemetry|io/zipkin|micrometer-tracing[^/]*");

  /** Most programs end before the optimising compiler pays for itself. */
  public static final String QUICK_COMPILER = "-XX:TieredStopAtLevel=1";

  private static final Path JDK = Path.of(System.getProperty("it.jdk"));
  private static final Path TARGET = Path.of("target").toAbsolutePath();

  private static int version;

  public final Path folder;
  private final List<String> launcher = new ArrayList<>();
  private final List<String> flags = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private String classPath;
  private int exitCode;

  private Jvm() throws IOException {
    folder = Files.createTempDirectory(Files.createDirectories(TARGET.resolve("runs")), "jvm");
  }

  public static Jvm withoutAgent() throws IOException {
    return new Jvm();
  }

  /** A busy machine must not add a warning to a test that is about something else. */
  public static Jvm withAgent(String... options) throws IOException {
    Jvm jvm = new Jvm().flags("-javaagent:" + JAR + "=" + String.join(",", options));
    return jvm.variable("TXHOUND_LONG", "10m").variable("TXHOUND_WAIT", "10m");
  }

  public static String tool(String name) {
    return JDK.resolve("bin").resolve(name).toString();
  }

  public static synchronized int version() throws Exception {
    if (version == 0) {
      Matcher number =
          Pattern.compile("\\d+").matcher(withoutAgent().command(tool("java"), "--version").out);
      assertThat(number.find()).isTrue();
      version = Integer.parseInt(number.group());
    }
    return version;
  }

  public Jvm flags(String... more) {
    flags.addAll(List.of(more));
    return this;
  }

  public Jvm variable(String name, String value) {
    environment.put(name, value);
    return this;
  }

  public Jvm classPath(String entries) {
    classPath = entries;
    return this;
  }

  /** The class path without the jars beneath a folder of this name. */
  public static String classPathWithout(String folder) {
    return without(CLASS_PATH, Pattern.quote(folder));
  }

  private static String without(String classPath, String folderPattern) {
    return filter(classPath, entry -> !isBeneath(folderPattern, entry));
  }

  private static boolean isBeneath(String folderPattern, String entry) {
    return Path.of(entry).toUri().getPath().matches(".*/(" + folderPattern + ")/.*");
  }

  private static String filter(String classPath, Predicate<String> kept) {
    return Stream.of(classPath.split(File.pathSeparator, -1))
        .filter(kept)
        .collect(joining(File.pathSeparator));
  }

  public Jvm launchedBy(String... command) {
    launcher.addAll(List.of(command));
    return this;
  }

  public Jvm exitingWith(int code) {
    exitCode = code;
    return this;
  }

  public Run run(Scenario scenario) throws Exception {
    return await(start(scenario));
  }

  public Process start(Scenario scenario) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(scenario);
    }
    environment.put("DATABASE_URL", databaseUrl() + "&ApplicationName=" + folder.getFileName());
    if (classPath == null) {
      classPath = classPathOf(scenario.getClass().getNestHost());
    }
    return startMain(ScenarioMain.class, Base64.getEncoder().encodeToString(bytes.toByteArray()));
  }

  private static String classPathOf(Class<?> test) {
    ShortClassPath libraries = test.getAnnotation(ShortClassPath.class);
    if (libraries == null) {
      return CLASS_PATH;
    }
    String folders =
        Stream.concat(Stream.of(ShortClassPath.BASICS), Stream.of(libraries.value()))
            .collect(joining("|"));
    return filter(CLASS_PATH, entry -> !entry.endsWith(".jar") || isBeneath(folders, entry));
  }

  public Run runMain(Class<?> main) throws Exception {
    return await(startMain(main));
  }

  public Process startMain(Class<?> main, String... arguments) throws IOException {
    return startMain(main.getName(), arguments);
  }

  public Process startMain(String main, String... arguments) throws IOException {
    List<String> program =
        new ArrayList<>(List.of("-cp", classPath == null ? CLASS_PATH : classPath, main));
    program.addAll(List.of(arguments));
    return startJava(program.toArray(new String[0]));
  }

  public Process startJar(Path jar) throws IOException {
    return startJava("-jar", jar.toAbsolutePath().toString());
  }

  public static String databaseUrl() {
    return Postgres.URL;
  }

  private Process startJava(String... program) throws IOException {
    List<String> command = new ArrayList<>(launcher);
    command.addAll(List.of(tool("java"), QUICK_COMPILER, "-XX:+UseSerialGC", "-Xmx256m"));
    command.addAll(flags);
    command.addAll(List.of(program));
    return start(command);
  }

  private Process start(List<String> command) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    builder.environment().putAll(environment);
    return builder.start();
  }

  public Run command(String... command) throws Exception {
    return await(start(List.of(command)));
  }

  public Run await(Process process) throws Exception {
    try {
      Future<String> out = readInBackground(process.getInputStream());
      Future<String> err = readInBackground(process.getErrorStream());
      assertThat(process.waitFor(4, TimeUnit.MINUTES)).as("the JVM ended").isTrue();
      Run run = new Run(folder, out.get(), err.get());
      assertThat(process.exitValue())
          .as("exit code, after:%n%s%s", run.out, run.err)
          .isEqualTo(exitCode);
      return run;
    } finally {
      process.destroyForcibly();
    }
  }

  private static Future<String> readInBackground(InputStream in) {
    FutureTask<String> text = new FutureTask<>(() -> new String(in.readAllBytes(), UTF_8));
    new Thread(text).start();
    return text;
  }

  /** One server for all tests, started by the first that needs it. */
  private static final class Postgres {
    static final String URL = start();

    private static String start() {
      try {
        Database database = Database.start(System.getProperty("database"), TARGET);
        Cleanup.atEndOfTests(database);
        return database.url();
      } catch (IOException | SQLException e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
