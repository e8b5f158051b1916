package dev.txhound.support.library;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the names that compilers and frameworks generate into those that somebody wrote. */
public final class GeneratedNames {
  private static final int MAX_REMEMBERED_CLASSES = 5000;

  private static final class Rename {
    final Pattern generated;
    final String written;

    Rename(String generated, String written) {
      this.generated = Pattern.compile(generated);
      this.written = written;
    }

    @Nullable String apply(String name) {
      Matcher match = generated.matcher(name);
      return match.matches() ? match.replaceFirst(written) : null;
    }
  }

  /** One class, and those of its methods that have been asked for. */
  private static final class Answers {
    final String writtenClass;
    final Map<String, Map.Entry<String, String>> methods = new ConcurrentHashMap<>(4);

    Answers(String writtenClass) {
      this.writtenClass = writtenClass;
    }
  }

  private final List<Rename> classes = new CopyOnWriteArrayList<>();
  private final List<Rename> methods = new CopyOnWriteArrayList<>();
  private final Map<String, Answers> remembered = new ConcurrentHashMap<>();

  /**
   * Declares generated classes, whose frames are passed over.
   *
   * @param pattern matches the whole name of such a class
   * @param writtenClass the class that it stands for, from the pattern's groups
   */
  public void proxies(String pattern, String writtenClass) {
    classes.add(new Rename("^(?:" + pattern + ")$", writtenClass));
    remembered.clear();
  }

  /** Declares classes that hold written code, though their names look like a proxy's. */
  public void closures(String pattern) {
    proxies(pattern, "$0");
  }

  /**
   * Declares generated methods. Each rule is applied to the result of the one before.
   *
   * @param pattern matches the whole of {@code Class#method}
   * @param writtenMethod the {@code Class#method} in whose source it stands
   */
  public void methods(String pattern, String writtenMethod) {
    methods.add(new Rename("^(?:" + pattern + ")$", writtenMethod));
    remembered.clear();
  }

  public boolean isProxy(String className) {
    return !answersFor(className).writtenClass.equals(className);
  }

  /** The written class and method. */
  public Map.Entry<String, String> written(String className, String method) {
    Answers answers = answersFor(className);
    Map.Entry<String, String> known = answers.methods.get(method);
    if (known == null) {
      String name = answers.writtenClass + "#" + aroundLambda(method);
      for (Rename rule : methods) {
        name = Objects.requireNonNullElse(rule.apply(name), name);
      }
      int hash = name.indexOf('#');
      known = Map.entry(name.substring(0, hash), name.substring(hash + 1));
      answers.methods.put(method, known);
    }
    return known;
  }

  private Answers answersFor(String className) {
    Answers known = remembered.get(className);
    if (known == null) {
      if (remembered.size() >= MAX_REMEMBERED_CLASSES) {
        remembered.clear();
      }
      known = new Answers(writtenClass(className));
      remembered.put(className, known);
    }
    return known;
  }

  private String writtenClass(String className) {
    for (Rename rule : classes) {
      String written = rule.apply(className);
      if (written != null) {
        return written;
      }
    }
    // By a convention that most bytecode generators share.
    int marker = className.indexOf("$$");
    return marker > 0 ? className.substring(0, marker) : className;
  }

  /** The method in whose source one of Java's lambdas stands. */
  private static String aroundLambda(String method) {
    int start = "lambda$".length();
    int end = method.startsWith("lambda$") ? method.indexOf('$', start) : -1;
    if (end <= start) {
      return method;
    }
    String name = method.substring(start, end);
    return name.equals("new") ? "<init>" : name.equals("static") ? "<clinit>" : name;
  }
}
