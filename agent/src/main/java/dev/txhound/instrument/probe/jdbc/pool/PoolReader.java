package dev.txhound.instrument.probe.jdbc.pool;

import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.support.library.Libraries;
import dev.txhound.support.reflect.FieldReader;
import dev.txhound.support.reflect.Getters;
import dev.txhound.watch.track.PoolFacts;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads a pool's settings and state from its data source, which it does not keep alive. */
final class PoolReader extends WeakReference<Object> implements PoolFacts {

  /** Shared, since each one that was ever made stays in the classes that it has read. */
  private static final Map<String, FieldReader> FIELDS = new ConcurrentHashMap<>();

  private final PoolLayout layout;
  private final Libraries libraries;

  PoolReader(Object source, PoolLayout layout, Libraries libraries) {
    super(source);
    this.layout = layout;
    this.libraries = libraries;
  }

  @Override
  public String kind() {
    return layout.kind;
  }

  @Override
  public @Nullable String name() {
    String name = (String) read(layout.name);
    return name != null && layout.isNamedInJndi ? name.substring(name.lastIndexOf('/') + 1) : name;
  }

  @Override
  public boolean isGone() {
    return get() == null;
  }

  @Override
  public @Nullable String database() {
    Object url = read(layout.url);
    return url instanceof String ? JdbcUrls.server((String) url, libraries) : null;
  }

  @Override
  public int size() {
    return number(layout.size);
  }

  @Override
  public int inUse() {
    return number(layout.inUse);
  }

  @Override
  public int waiting() {
    return number(layout.waiting);
  }

  private int number(String path) {
    Object value = read(path);
    return value instanceof Number ? ((Number) value).intValue() : -1;
  }

  private @Nullable Object read(String paths) {
    for (String path : paths.split("\\|", -1)) {
      Object value = follow(path);
      if (value != null) {
        return value;
      }
    }
    return null;
  }

  private @Nullable Object follow(String path) {
    Object value = get();
    try {
      for (String step : path.split("\\.", -1)) {
        value = take(step, value);
      }
      return value;
    } catch (ReflectiveOperationException closedOrOfAnotherVersion) {
      return null;
    }
  }

  private static @Nullable Object take(String step, @Nullable Object from)
      throws ReflectiveOperationException {
    if (step.endsWith("()")) {
      return Getters.get(from, step.substring(0, step.length() - 2));
    }
    String[] nameAndValue = step.split("=", 2);
    FieldReader field = FIELDS.computeIfAbsent(nameAndValue[0], FieldReader::new);
    if (nameAndValue.length == 1 || !(from instanceof Iterable)) {
      return field.read(from);
    }
    int count = 0;
    for (Object item : (Iterable<?>) from) {
      count += String.valueOf(field.read(item)).equals(nameAndValue[1]) ? 1 : 0;
    }
    return count;
  }
}
