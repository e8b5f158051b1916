package dev.txhound.instrument.probe.jdbc.call;

import static dev.txhound.instrument.weave.Operand.argument;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.watch.track.Holder;
import java.io.ByteArrayInputStream;
import java.io.CharArrayReader;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.sql.Blob;
import java.sql.Clob;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The streams that the application gives to a driver, whose I/O stays the application's. */
public final class StreamProbe {
  private StreamProbe() {}

  public static void declare(Hooks hooks) {
    List<String> setters = new ArrayList<>();
    // A procedure's parameter may be given by its name.
    for (String parameter : List.of("(I", "(Ljava/lang/String;")) {
      for (String name : List.of("setBinaryStream", "setAsciiStream", "setBlob")) {
        setters.add(name + parameter + "Ljava/io/InputStream;");
      }
      for (String name :
          List.of("setCharacterStream", "setNCharacterStream", "setClob", "setNClob")) {
        setters.add(name + parameter + "Ljava/io/Reader;");
      }
      for (String type : List.of("Blob", "Clob", "NClob")) {
        setters.add("set" + type + parameter + "Ljava/sql/" + type + ";");
      }
      setters.add("setObject" + parameter + "Ljava/lang/Object;");
    }
    hooks.addIf(
        ConnectionProbe.inDrivers(setters.toArray(new String[0])).passing(argument(1)),
        (value, none) -> isSource(value),
        (thread, source, none) -> give(thread, source));
  }

  private static boolean isSource(@Nullable Object value) {
    // A test for an interface is slow where it fails, so the commonest values come first.
    return !(value instanceof Number || value instanceof String)
        && (value instanceof InputStream
            || value instanceof Reader
            || value instanceof Blob
            || value instanceof Clob);
  }

  /** The source counts during this call, and until the end of the next statement after it. */
  public static Hook.@Nullable Exit give(ThreadContext thread, @Nullable Object source) {
    Holder work = thread.work();
    if (source == null || isInMemory(source) || thread.jdbc.isInDriver()) {
      return null;
    }
    // Asking a large object for its stream could use that up, so it stands for any.
    List<Class<?>> types =
        source instanceof Blob || source instanceof Clob
            ? List.of(InputStream.class, Reader.class)
            : List.of(source.getClass());
    Hook.Exit exit = (result, failure) -> work.gaveStream();
    return work.givesStream(types) ? exit : null;
  }

  private static boolean isInMemory(Object source) {
    return source instanceof ByteArrayInputStream
        || source instanceof StringReader
        || source instanceof CharArrayReader;
  }
}
