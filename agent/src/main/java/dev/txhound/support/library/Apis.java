package dev.txhound.support.library;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The methods and annotations of libraries that matter where nothing runs: to a scan, behind a
 * mock, and in a baseline. Types are given as patterns, with a dot before a nested class.
 */
public final class Apis {
  private static final int MAX_REMEMBERED_TYPES = 50_000;

  /** One method that an {@link Api} has. */
  public static final class Match {
    public final Api api;

    /** As {@code Class.method}, the same for a caller, a mock and the implementation. */
    public final String name;

    Match(Api api, String name) {
      this.api = api;
      this.name = name;
    }
  }

  final List<Api> all = new CopyOnWriteArrayList<>();
  private final Map<String, List<Api>> byType = new ConcurrentHashMap<>();
  private final Map<Mark, Set<String>> marks = new ConcurrentHashMap<>();

  public Api add(Api.Kind kind, String types) {
    Api api = new Api(kind, types);
    all.add(api);
    byType.clear();
    return api;
  }

  public Api client(String types) {
    return add(Api.Kind.NETWORK, types);
  }

  public Api files(String types) {
    return add(Api.Kind.FILE, types);
  }

  /** Gives a meaning to the annotations with these names after the prefix. */
  public void mark(Mark mark, String prefix, String... names) {
    for (String name : names) {
      marks.computeIfAbsent(mark, first -> ConcurrentHashMap.newKeySet()).add(prefix + name);
    }
  }

  public Set<String> marked(Mark mark) {
    return marks.getOrDefault(mark, Set.of());
  }

  /**
   * What a call of this method means. The most general type decides.
   *
   * @param lineage a type, and then its supertypes
   * @param descriptor null if unknown
   */
  public @Nullable Match find(List<String> lineage, String method, @Nullable String descriptor) {
    Match found = null;
    // A constructor is not inherited.
    for (int i = method.equals("<init>") ? 0 : lineage.size() - 1; i >= 0; i--) {
      for (Api api : of(lineage.get(i))) {
        // A client may be a collection too.
        if ((found == null || (api.kind.isIo() && !found.api.kind.isIo()))
            && api.has(method, descriptor)) {
          found = new Match(api, api.nameOf(lineage.get(i), method));
        }
      }
    }
    return found;
  }

  /** Whether any method of the type only runs callbacks. */
  public boolean runsCallbacks(List<String> lineage) {
    return lineage.stream()
        .flatMap(type -> of(type).stream())
        .anyMatch(api -> api.kind == Api.Kind.RUNS_CALLBACKS || api.kind == Api.Kind.TEMPLATE);
  }

  private List<Api> of(String type) {
    List<Api> known = byType.get(type);
    if (known == null) {
      String dotted = type.replace('$', '.');
      known = all.stream().filter(api -> api.isOf(dotted)).collect(toList());
      if (byType.size() >= MAX_REMEMBERED_TYPES) {
        byType.clear();
      }
      byType.put(type, known);
    }
    return known;
  }
}
