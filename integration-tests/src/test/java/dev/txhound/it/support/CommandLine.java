package dev.txhound.it.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

/**
 * Runs the shipped jar's commands inside the tests' JVM, which spares each test the start of
 * another.
 */
final class CommandLine {
  private static final Method MAKE = find();

  private CommandLine() {}

  private static Method find() {
    try {
      ClassLoader jar = new URLClassLoader(new URL[] {Path.of(Jvm.JAR).toUri().toURL()}, null);
      Method load = jar.loadClass("dev.txhound.boot.Agent").getDeclaredMethod("load", String.class);
      load.setAccessible(true);
      Method make =
          ((Class<?>) load.invoke(null, "dev.txhound.cli.Cli")).getDeclaredMethod("commandLine");
      make.setAccessible(true);
      return make;
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Returns the output of a command that must succeed. */
  static String run(String... arguments) throws ReflectiveOperationException {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Object command = MAKE.invoke(null);
    command.getClass().getMethod("setOut", PrintWriter.class).invoke(command, new PrintWriter(out));
    command
        .getClass()
        .getMethod("setErr", PrintWriter.class)
        .invoke(command, new PrintWriter(err, true));
    Object exitCode =
        command.getClass().getMethod("execute", String[].class).invoke(command, (Object) arguments);
    assertThat(exitCode).as(err.toString()).isEqualTo(0);
    return out.toString();
  }
}
