package dev.txhound.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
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

  void save(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  int run(String... arguments) {
    return Cli.commandLine()
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(err, true))
        .execute(arguments);
  }
}
