package dev.txhound.support.library;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the libraries that have loaded so far. An integration adds to it before its
 * library's first class is defined, so the answer for a class that exists never changes.
 */
public final class Libraries {
  private static final String[] NONE = {};

  public final GeneratedNames generated = new GeneratedNames();

  final List<Pattern> mocks = new CopyOnWriteArrayList<>();

  /** By class: the start of a method's name, and the text. */
  final Map<String, Map.Entry<String, String>> hints = new ConcurrentHashMap<>();

  /** By the ending of a source file. */
  final Map<String, String> strataOfCalls = new ConcurrentHashMap<>();

  private final String[] packages;
  private volatile Function<Boolean, Apis> apis = all -> new Apis();
  private volatile Function<String, Fit> fits = className -> new Fit();
  final Map<Role, String[]> prefixes = new ConcurrentHashMap<>();

  private final ClassValue<Set<Role>> ownRoles =
      new ClassValue<>() {
        @Override
        protected Set<Role> computeValue(Class<?> type) {
          Set<Role> roles = EnumSet.noneOf(Role.class);
          for (Role role : Role.values()) {
            if (has(role, type.getName())) {
              roles.add(role);
            }
          }
          return roles;
        }
      };

  /** Takes the packages of all known libraries, loaded or not. */
  public Libraries(List<String> packages) {
    this.packages = packages.toArray(new String[0]);
  }

  /** Takes what declares the APIs of the libraries that have loaded, or with true of all. */
  public void declareApisBy(Function<Boolean, Apis> declarations) {
    apis = declarations;
  }

  /** They are declared only when somebody asks. */
  public Apis apisOfLoaded() {
    return apis.apply(false);
  }

  public Apis allApis() {
    return apis.apply(true);
  }

  public Library describe(List<String> itsPackages) {
    return new Library(this, itsPackages);
  }

  synchronized void add(Role role, String[] more) {
    String[] known = prefixes.getOrDefault(role, NONE);
    String[] all = Arrays.copyOf(known, known.length + more.length);
    System.arraycopy(more, 0, all, known.length, more.length);
    prefixes.put(role, all);
    if (role == Role.POOL) {
      add(Role.WRAPPER, more);
    }
  }

  public boolean has(Role role, String name) {
    return Packages.startsWithAny(name, prefixes.getOrDefault(role, NONE))
        || (role == Role.MOCK && isGeneratedMock(name));
  }

  private boolean isGeneratedMock(String className) {
    for (Pattern mock : mocks) {
      if (mock.matcher(className).matches()) {
        return true;
      }
    }
    return false;
  }

  public boolean has(Role role, Class<?> type) {
    return ownRoles.get(type).contains(role);
  }

  /** Whether the type has the role, or one that it extends or implements. */
  public boolean inherits(Role role, @Nullable Class<?> type) {
    if (type == null) {
      return false;
    }
    for (Class<?> implemented : type.getInterfaces()) {
      if (inherits(role, implemented)) {
        return true;
      }
    }
    return has(role, type) || inherits(role, type.getSuperclass());
  }

  public boolean isLibrary(String className) {
    return Packages.startsWithAny(className, packages) && !has(Role.APPLICATION, className);
  }

  /** Null unless this method is a reason for a connection to be out. */
  public @Nullable String hintFor(String className, String method) {
    Map.Entry<String, String> hint = hints.get(className);
    return hint != null && method.startsWith(hint.getKey()) ? hint.getValue() : null;
  }

  /** See {@link Library#inlines}. */
  public @Nullable String stratumOfCalls(String sourceFile) {
    return strataOfCalls.isEmpty()
        ? null
        : strataOfCalls.get(sourceFile.substring(sourceFile.lastIndexOf('.') + 1));
  }

  /** Takes what declares the versions for the library that has a class. */
  public void declareFitsBy(Function<String, Fit> declarations) {
    fits = declarations;
  }

  /** The versions that the integration of this class's library fits. Empty for the JDK. */
  public String rangesFor(String className) {
    StringJoiner all = new StringJoiner(", ");
    for (Fit.Range range : fits.apply(className).ranges) {
      all.add(range.toString());
    }
    return all.toString();
  }
}
