package dev.txhound.analysis.classfile;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The classes that one program can see, by name. Any thread may call. */
public abstract class Classes {
  private static final String ACCEPTING = "AllowIoInTransaction";

  private final Map<String, Optional<ClassFile>> files = new ConcurrentHashMap<>();
  private final Map<String, List<String>> lineages = new ConcurrentHashMap<>();
  private volatile @Nullable Map<String, List<ClassFile>> subtypes;

  /** Null for one that has no file, or one that cannot be read. */
  protected abstract @Nullable ClassFile read(String name);

  /** Whether its code is the application's own, and so is followed. */
  public abstract boolean isApplication(String name);

  /** The application's classes that production has. It may have to search for them. */
  public abstract List<ClassFile> application();

  public final @Nullable ClassFile find(String name) {
    Optional<ClassFile> known = files.get(name);
    if (known == null) {
      // Not inside the map, since reading runs a class loader's code.
      Optional<ClassFile> made = Optional.ofNullable(read(name));
      known = Objects.requireNonNullElse(files.putIfAbsent(name, made), made);
    }
    return known.orElse(null);
  }

  public final @Nullable ClassFile findOwn(String name) {
    return isApplication(name) ? find(name) : null;
  }

  /** The type, its superclasses, and then all their interfaces, as far as there are files. */
  public final List<String> lineage(String name) {
    List<String> known = lineages.get(name);
    if (known == null) {
      known =
          lineageOf(
              name,
              type -> {
                ClassFile file = find(type);
                return file == null ? List.of() : file.supertypes;
              });
      lineages.put(name, known);
    }
    return known;
  }

  /** The same for a loaded class, which needs no file. */
  public final List<String> lineage(Class<?> loaded) {
    List<String> known = lineages.get(loaded.getName());
    if (known == null || known.size() == 1) {
      known =
          Classes.<Class<?>>lineageOf(loaded, Classes::supertypesOf).stream()
              .map(Class::getName)
              .collect(toList());
      lineages.put(loaded.getName(), known);
    }
    return known;
  }

  private static List<Class<?>> supertypesOf(Class<?> type) {
    List<Class<?>> all = new ArrayList<>(List.of(type.getInterfaces()));
    if (type != Object.class) {
      all.add(0, Objects.requireNonNullElse(type.getSuperclass(), Object.class));
    }
    return all;
  }

  private static <T> List<T> lineageOf(T type, Function<T, List<T>> supertypes) {
    List<T> all = new ArrayList<>();
    for (T base = type; base != null && !all.contains(base); ) {
      all.add(base);
      List<T> above = supertypes.apply(base);
      base = above.isEmpty() ? null : above.get(0);
    }
    for (int i = 0; i < all.size(); i++) {
      for (T above : supertypes.apply(all.get(i))) {
        if (!all.contains(above)) {
          all.add(above);
        }
      }
    }
    return all;
  }

  /** Whether it has a method, given as {@code Class.method}. */
  public final boolean has(String method) {
    int dot = method.lastIndexOf('.');
    return lineage(method.substring(0, dot)).stream()
        .map(this::find)
        .anyMatch(file -> file != null && !file.methodsNamed(method.substring(dot + 1)).isEmpty());
  }

  /** The application's types in its lineage. */
  public final List<ClassFile> ownLineage(String name) {
    return lineage(name).stream().map(this::findOwn).filter(Objects::nonNull).collect(toList());
  }

  /** The application's classes beneath this type. */
  public List<ClassFile> subtypesOf(String name) {
    Map<String, List<ClassFile>> all = subtypes;
    if (all == null) {
      all = new HashMap<>();
      for (ClassFile file : application()) {
        List<String> lineage = lineage(file.name);
        for (String above : lineage.subList(1, lineage.size())) {
          all.computeIfAbsent(above, first -> new ArrayList<>()).add(file);
        }
      }
      subtypes = all;
    }
    return all.getOrDefault(name, List.of());
  }

  /** The most general type of its lineage that passes the test and has such a method. */
  public final @Nullable String declarerOf(String type, String method, Predicate<String> test) {
    List<String> lineage = lineage(type);
    for (int i = lineage.size() - 1; i >= 0; i--) {
      ClassFile file = test.test(lineage.get(i)) ? find(lineage.get(i)) : null;
      if (file != null && file.methodsNamed(method).stream().anyMatch(MethodInfo::isVirtual)) {
        return file.name;
      }
    }
    return null;
  }

  /**
   * Where I/O under this method is accepted in the code, as {@code Class#method} or a class, with
   * the reason. Null if it is not.
   */
  public final Map.@Nullable Entry<String, String> acceptanceOf(String type, String method) {
    for (ClassFile file : ownLineage(type)) {
      for (MethodInfo overload : file.methodsNamed(method)) {
        String reason = reasonOf(overload);
        if (reason != null) {
          return Map.entry(file.name + "#" + method, reason);
        }
      }
      String reason = reasonOf(file);
      if (reason != null && !file.methodsNamed(method).isEmpty()) {
        return Map.entry(file.name, reason);
      }
    }
    int nested = type.lastIndexOf('$');
    ClassFile outer = nested > 0 ? findOwn(type.substring(0, nested)) : null;
    String reason = outer == null ? null : reasonOf(outer);
    return outer == null || reason == null ? null : Map.entry(outer.name, reason);
  }

  /** Null unless it is accepted, and empty if that has no reason. */
  public static @Nullable String reasonOf(Annotated place) {
    for (Map.Entry<String, Map<String, String>> annotation : place.annotations.entrySet()) {
      String name = "." + annotation.getKey().replace('$', '.');
      if (name.endsWith("." + ACCEPTING)) {
        Map<String, String> elements = annotation.getValue();
        return elements.getOrDefault("value", elements.getOrDefault("reason", ""));
      }
    }
    return null;
  }
}
