package dev.txhound.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;

/** Runs commands on a log of format 1, which every later version must still read. */
abstract class CommandTestBase {
  final StringWriter out = new StringWriter();
  final StringWriter err = new StringWriter();
  @TempDir Path folder;

  static String resource(String name) throws IOException {
    try (InputStream in = CommandTestBase.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  static String log() throws IOException {
    return resource("format-1.jsonl");
  }

  void save(String name, Object text) throws IOException {
    Files.writeString(folder.resolve(name), text.toString());
  }

  /** What {@code report} prints for the folder. */
  String report(String... options) {
    List<String> arguments = new ArrayList<>(List.of("report", folder.toString()));
    arguments.addAll(List.of(options));
    out.getBuffer().setLength(0);
    assertThat(run(arguments.toArray(new String[0]))).as(err::toString).isZero();
    return out.toString();
  }

  /** The value at a path such as {@code pools/0/size} in the JSON report. */
  Object reported(String path, String... options) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("--format", "json"));
    arguments.addAll(List.of(options));
    Object value = JSON.std.anyFrom(report(arguments.toArray(new String[0])));
    for (String step : path.split("/", -1)) {
      if (value instanceof List) {
        value = ((List<?>) value).get(Integer.parseInt(step));
      } else {
        assertThat(((Map<?, ?>) value).containsKey(step)).as(path).isTrue();
        value = ((Map<?, ?>) value).get(step);
      }
    }
    return value;
  }

  double number(String path, String... options) throws IOException {
    return ((Number) reported(path, options)).doubleValue();
  }

  List<Object> list(String path, String... options) throws IOException {
    return new ArrayList<>((List<?>) reported(path, options));
  }

  int run(String... arguments) {
    // Pages go straight to standard output, in UTF-8.
    PrintStream before = System.out;
    ByteArrayOutputStream page = new ByteArrayOutputStream();
    System.setOut(new PrintStream(page, true, UTF_8));
    try {
      return Cli.commandLine()
          .setOut(new PrintWriter(out))
          .setErr(new PrintWriter(err, true))
          .execute(arguments);
    } finally {
      System.setOut(before);
      out.write(page.toString(UTF_8));
    }
  }
}
