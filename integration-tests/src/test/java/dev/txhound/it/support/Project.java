package dev.txhound.it.support;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** A user's project outside the checkout, built by the real tools. */
public final class Project implements AutoCloseable {
  public static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();
  public static final String VERSION = System.getProperty("project.version");
  public static final String H2 = dependency("com.h2database:h2:2.5.252");
  public static final String JUNIT_6 = dependency("org.junit.jupiter:junit-jupiter:6.1.3");

  private static final Path SHOP = Path.of("gated-shop/src");

  public final Path folder;
  private final Path scratch;
  private final Path repository;

  /** With a space in its path, as on many a laptop. */
  public Project(Path scratch) throws IOException {
    this(scratch, "my shop");
  }

  public Project(Path scratch, String name) throws IOException {
    this.scratch = scratch;
    folder = Files.createDirectory(scratch.resolve(name));
    repository = Files.createDirectories(scratch.resolve("repository/dev")).getParent();
    // Shares the downloads of the user's repository, and keeps every txhound out of it.
    Path shared = Path.of(System.getProperty("maven.repository"));
    try (DirectoryStream<Path> groups = Files.newDirectoryStream(shared)) {
      for (Path group : groups) {
        if (!group.endsWith("dev")) {
          Files.createSymbolicLink(repository.resolve(group.getFileName()), group);
        }
      }
    }
  }

  /** JUnit would warn of each link that leads out of its temporary folder. */
  @Override
  public void close() throws IOException {
    try (DirectoryStream<Path> links =
        Files.newDirectoryStream(repository, Files::isSymbolicLink)) {
      for (Path link : links) {
        Files.delete(link);
      }
    }
  }

  /** Where the agent's artifacts are, once installed. */
  public Path installed() {
    return repository.resolve("dev/txhound/txhound/" + VERSION);
  }

  /** With its plugin. */
  public Project withAgentInstalled() throws IOException {
    install("agent", "txhound");
    install("maven-plugin", "txhound-maven-plugin");
    return this;
  }

  private void install(String module, String artifact) throws IOException {
    Path into =
        Files.createDirectories(repository.resolve("dev/txhound/" + artifact + "/" + VERSION));
    for (String type : List.of(".jar", ".pom")) {
      Files.copy(
          CHECKOUT.resolve(module + "/target/" + artifact + type),
          into.resolve(artifact + "-" + VERSION + type));
    }
  }

  /** Puts the shop into a module, with these packages of its tests. */
  public Project withShop(String module, String... suites) throws IOException {
    copy(SHOP.resolve("main"), module + "/src/main");
    for (String suite : suites) {
      String tests = "test/java/com/example/gated/" + suite;
      copy(SHOP.resolve(tests), module + "/src/" + tests);
    }
    return this;
  }

  /** Leaves out build output and Git's data. */
  public Project copy(Path tree, String to) throws IOException {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(tree)) {
      Files.createDirectories(folder.resolve(to));
      for (Path entry : entries) {
        String copy = to + "/" + entry.getFileName();
        // In a linked work tree this is a file, through which a copy would commit to the original.
        if (entry.endsWith(".git")) {
          continue;
        }
        if (!Files.isDirectory(entry)) {
          Files.copy(entry, folder.resolve(copy));
        } else if (!entry.endsWith("target")) {
          copy(entry, copy);
        }
      }
    }
    return this;
  }

  public Project write(String file, String text) throws IOException {
    Files.createDirectories(folder.resolve(file).getParent());
    Files.writeString(folder.resolve(file), text);
    return this;
  }

  public String read(String file) throws IOException {
    return Files.readString(folder.resolve(file));
  }

  public void replace(String file, String old, String text) throws IOException {
    assertThat(read(file)).contains(old);
    write(file, read(file).replace(old, text));
  }

  /** A pom whose plugins have fixed versions, with whatever else is given. */
  public static String pom(String name, String surefire, String plugins, String rest) {
    return "<project><modelVersion>4.0.0</modelVersion><groupId>com.example</groupId><artifactId>"
        + name
        + "</artifactId><version>1</version><properties>"
        + "<maven.compiler.release>17</maven.compiler.release>"
        + "<project.build.sourceEncoding>UTF-8</project.build.sourceEncoding></properties>"
        + rest
        + "<build><plugins>"
        + plugin("org.apache.maven.plugins:maven-resources-plugin:3.5.0")
        + plugin("org.apache.maven.plugins:maven-compiler-plugin:3.16.0")
        + plugin("org.apache.maven.plugins:maven-jar-plugin:3.5.1")
        + plugin("org.apache.maven.plugins:maven-surefire-plugin:" + surefire)
        + plugins
        + "</plugins></build></project>";
  }

  public static String dependencies(String... each) {
    return "<dependencies>" + String.join("", each) + "</dependencies>";
  }

  public static String dependency(String coordinates) {
    return "<dependency>" + coordinates(coordinates) + "</dependency>";
  }

  public static String plugin(String coordinates, String... goals) {
    String bound = Stream.of(goals).map(goal -> "<goal>" + goal + "</goal>").collect(joining());
    return "<plugin>"
        + coordinates(coordinates)
        + (bound.isEmpty()
            ? ""
            : "<executions><execution><goals>" + bound + "</goals></execution></executions>")
        + "</plugin>";
  }

  public static String coordinates(String withColons) {
    String[] parts = withColons.split(":", 3);
    return "<groupId>"
        + parts[0]
        + "</groupId><artifactId>"
        + parts[1]
        + "</artifactId>"
        + (parts.length > 2 ? "<version>" + parts[2] + "</version>" : "");
  }

  /** The one code block of a page that has this text. */
  public static String snippet(String page, String text) throws IOException {
    List<String> blocks =
        Pattern.compile("(?ms)^```\\w+\n(.*?)^```$")
            .matcher(Files.readString(CHECKOUT.resolve(page)))
            .results()
            .map(block -> block.group(1))
            .filter(block -> block.contains(text))
            .collect(toList());
    assertThat(blocks).as("blocks of %s with %s", page, text).hasSize(1);
    return blocks.get(0);
  }

  /** Runs shell lines up to the first that fails, and returns what they printed. */
  public String shell(int exitCode, String lines) throws Exception {
    Path output = Files.createTempFile(scratch, "output", ".txt");
    return await(start(lines, output, Map.of()), output, exitCode, lines);
  }

  /** Starts shell lines, with more variables, and has them print to a file. */
  public Process start(String lines, Path output, Map<String, String> more) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-ec", lines)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    String java = System.getProperty("java.home");
    String options = Jvm.QUICK_COMPILER + " -XX:+UseSerialGC -Dmaven.repo.local=" + repository;
    Map<String, String> variables = builder.environment();
    variables
        .keySet()
        .removeIf(name -> name.startsWith("MAVEN_") || name.equals("JAVA_TOOL_OPTIONS"));
    // A busy machine must not add a warning.
    variables.put("TXHOUND_LONG", "10m");
    variables.put("TXHOUND_WAIT", "10m");
    variables.putAll(more);
    variables.put("JAVA_HOME", java);
    variables.put(
        "PATH",
        String.join(
            File.pathSeparator,
            java + "/bin",
            System.getProperty("maven.home") + "/bin",
            variables.get("PATH")));
    variables.put("MAVEN_OPTS", options);
    variables.put(
        "GRADLE_OPTS",
        options + " -Dorg.gradle.daemon=false -Dorg.gradle.jvmargs=" + Jvm.QUICK_COMPILER);
    return builder.start();
  }

  private static String await(Process process, Path output, int exitCode, String lines)
      throws Exception {
    try {
      process.getOutputStream().close();
      assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("the build ended").isTrue();
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
    String printed = Files.readString(output).replaceAll("\u001b\\[\\d*(;\\d+)*m", "");
    assertThat(process.exitValue())
        .as("exit code of %s after:%n%s", lines, printed)
        .isEqualTo(exitCode);
    return printed;
  }

  /** From the XML reports: each test as {@code Class.method}, with its failure or else nothing. */
  public Map<String, String> results(String module) throws Exception {
    Map<String, String> results = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder.resolve(module))) {
      for (Path file :
          files
              .filter(one -> one.getFileName().toString().matches("TEST-.*\\.xml"))
              .collect(toList())) {
        NodeList tests =
            DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(file.toFile())
                .getElementsByTagName("testcase");
        for (int i = 0; i < tests.getLength(); i++) {
          Element test = (Element) tests.item(i);
          String name =
              test.getAttribute("classname").replaceFirst(".*\\.", "")
                  + "."
                  + test.getAttribute("name").replace("()", "");
          results.merge(name, text(test, "failure") + text(test, "error"), String::concat);
        }
      }
    }
    return results;
  }

  private static String text(Element test, String tag) {
    Element problem = (Element) test.getElementsByTagName(tag).item(0);
    return problem == null ? "" : problem.getAttribute("message") + "\n" + problem.getTextContent();
  }

  public static List<String> failed(Map<String, String> results) {
    return results.keySet().stream().filter(test -> !results.get(test).isEmpty()).collect(toList());
  }

  /** Of the five tests that the shop has for each framework. */
  public void assertOnlyTheGuiltyFailed(String module) throws Exception {
    Map<String, String> results = results(module);
    assertThat(results).hasSize(5);
    assertThat(failed(results))
        .containsExactly(
            "PaymentsTest.expectsAnException", "PaymentsTest.pays", "PaymentsTest.refunds");
    assertThat(results.get("PaymentsTest.refunds"))
        .contains("txhound: network-in-transaction (violation)")
        .containsPattern("began at +com.example.gated.Orders.refund\\(Orders.java:\\d+\\)")
        .containsPattern(
            "second transaction\\.\\s+at \\S*com.example.gated.Orders.charge\\(Orders.java:\\d+\\)\\s+at \\S*Orders.refund");
  }
}
