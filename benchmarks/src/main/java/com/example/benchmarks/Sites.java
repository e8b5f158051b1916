package com.example.benchmarks;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;

/** Compiles a class with as many lines that open a transaction as are asked for. */
public final class Sites {
  /** Opens one, on the line of this number. */
  public interface Opener {
    void begin(Connection connection, int line) throws SQLException;
  }

  private Sites() {}

  static Opener compile(int count) throws IOException, ReflectiveOperationException {
    String cases =
        IntStream.range(0, count)
            .mapToObj(line -> "case " + line + ": c.setAutoCommit(false); break;\n")
            .collect(joining());
    Path folder = Files.createTempDirectory(Path.of(""), "sites");
    Path source =
        Files.writeString(
            folder.resolve("Lines.java"),
            "public class Lines implements "
                + Opener.class.getCanonicalName()
                + " { public void begin(java.sql.Connection c, int line) throws java.sql.SQLException { switch (line) {\n"
                + cases
                + "} } }");
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString())
        != 0) {
      throw new IOException("the sites did not compile");
    }
    ClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, Sites.class.getClassLoader());
    return loader.loadClass("Lines").asSubclass(Opener.class).getConstructor().newInstance();
  }
}
