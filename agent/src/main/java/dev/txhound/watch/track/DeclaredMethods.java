package dev.txhound.watch.track;

import dev.txhound.log.LogRecord;
import dev.txhound.log.field.EnteredFields;
import dev.txhound.support.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/** The methods that declare a transaction and have run. One that joins another's opens none. */
public final class DeclaredMethods {
  private static final int MAX_METHODS = 20_000;

  private final Set<String> seen = ConcurrentHashMap.newKeySet();
  private final Queue<String> unlogged = new ConcurrentLinkedQueue<>();

  DeclaredMethods() {}

  public void entered(Site method) {
    if (seen.size() < MAX_METHODS && seen.add(method.methodId())) {
      unlogged.add(method.methodId());
    }
  }

  public void drainTo(Consumer<LogRecord<?>> sink) {
    List<String> methods = new ArrayList<>();
    for (String method; (method = unlogged.poll()) != null; ) {
      methods.add(method);
    }
    if (!methods.isEmpty()) {
      sink.accept(new LogRecord<>(EnteredFields.TYPE).with(EnteredFields.METHODS, methods));
    }
  }
}
