package dev.txhound.analysis.stack;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.txhound.analysis.classfile.Classes;
import dev.txhound.support.Site;
import dev.txhound.support.library.Apis;
import java.lang.StackWalker.StackFrame;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The frames of a stack with their classes, for what only class files can tell. Nearest first. */
public final class Callers {
  /** One of them. */
  public static final class Caller {
    public final Class<?> type;
    final boolean isApplication;

    /** One of the two is null. A frame is read only if it matters, since that is slow. */
    private final @Nullable StackFrame frame;

    private final @Nullable StackTraceElement named;

    Caller(StackFrame frame, boolean isApplication) {
      this.type = frame.getDeclaringClass();
      this.frame = frame;
      this.named = null;
      this.isApplication = isApplication;
    }

    Caller(Class<?> type, StackTraceElement named, boolean isApplication) {
      this.type = type;
      this.frame = null;
      this.named = named;
      this.isApplication = isApplication;
    }

    public StackTraceElement element() {
      return frame == null ? requireNonNull(named) : frame.toStackTraceElement();
    }

    public String method() {
      return frame == null ? element().getMethodName() : frame.getMethodName();
    }

    /** Null if unknown. */
    public @Nullable String descriptor() {
      return frame == null ? null : frame.getDescriptor();
    }
  }

  private final List<Caller> all;
  private final Origins origins;

  Callers(List<Caller> all, Origins origins) {
    this.all = all;
    this.origins = origins;
    for (Caller caller : all) {
      if (caller.isApplication) {
        origins.classesFor(caller.type).sawApplication(caller.type.getName());
      }
    }
  }

  /** Those of the application. */
  public List<Caller> own() {
    return all.stream().filter(caller -> caller.isApplication).collect(toList());
  }

  /** The class files that the application can see. Null if none of them is its own. */
  public @Nullable Classes classes() {
    return own().stream().findFirst().map(caller -> origins.classesFor(caller.type)).orElse(null);
  }

  private boolean isOwnOrProxy(Caller caller) {
    return caller.isApplication || origins.naming.isProxy(caller.type);
  }

  /** The application's methods among them, each once. */
  public Set<String> ownMethods() {
    Set<String> methods = new LinkedHashSet<>();
    for (Caller caller : own()) {
      methods.add(caller.type.getName() + "." + caller.method());
    }
    return methods;
  }

  /** Whether an annotation on any of them accepts its I/O, which the report then lists. */
  public boolean areAccepted() {
    return origins.acceptances.accept(acceptance());
  }

  /** The place and the reason of the nearest such annotation. */
  public Map.@Nullable Entry<String, String> acceptance() {
    for (Caller caller : all) {
      if (isOwnOrProxy(caller)) {
        Classes classes = origins.classesFor(caller.type);
        List<String> lineage = classes.lineage(caller.type);
        Map.Entry<String, String> written =
            origins.libraries.generated.written(lineage.get(0), caller.method());
        String type = caller.isApplication ? written.getKey() : lineage.get(0);
        Map.Entry<String, String> acceptance = classes.acceptanceOf(type, written.getValue());
        if (acceptance != null) {
          return acceptance;
        }
      }
    }
    return null;
  }

  /**
   * The way from an opener to the client that is called here.
   *
   * @param isContainers whether that opener has called the application, and was not called by it
   * @param ending the names of that call, if they are known already
   * @param otherwise its name if it goes straight to the JDK's sockets or files
   */
  public Chain chainFrom(Site opener, boolean isContainers, List<String> ending, String otherwise) {
    int start = 0;
    while (start < all.size() && !runs(all.get(start), opener)) {
      start++;
    }
    Chain chain =
        new Chain(
            start < all.size() && all.get(start).isApplication
                ? origins.naming.siteOf(all.get(start).element())
                : opener);
    if (start == all.size() && !isContainers) {
      // The opener has returned, so only the site is known to be inside the transaction.
      List<Caller> own = own();
      start = own.isEmpty() ? start : all.indexOf(own.get(0)) + 1;
    }
    List<String> called = follow(chain, start - 1, ending.isEmpty());
    return chain.endWith(!ending.isEmpty() ? ending : called != null ? called : List.of(otherwise));
  }

  private boolean runs(Caller caller, Site opener) {
    if (!isOwnOrProxy(caller)) {
      return false;
    }
    Site written = origins.naming.siteOf(caller.element());
    return written.method().equals(opener.method())
        && (written.className().equals(opener.className())
            || origins.classesFor(caller.type).lineage(caller.type).contains(opener.className()));
  }

  /** Adds the application's frames from here up, and returns the names of what they call. */
  private @Nullable List<String> follow(Chain chain, int from, boolean seeksClient) {
    Apis apis = origins.libraries.apisOfLoaded();
    List<String> called = null;
    for (int i = from; i >= 0; i--) {
      boolean isProxy = origins.naming.isProxy(all.get(i).type);
      i = isProxy ? behindProxy(i) : i;
      Caller caller = all.get(i);
      if (!caller.isApplication && (called != null || !seeksClient)) {
        continue;
      }
      Classes classes = origins.classesFor(caller.type);
      List<String> lineage = classes.lineage(caller.type);
      String type = lineage.get(0);
      Apis.Match match =
          apis.find(
              caller.isApplication ? List.of(type) : lineage, caller.method(), caller.descriptor());
      if (match != null && Chain.endsAt(match, classes, apis, type)) {
        return List.of(match.name);
      } else if (caller.isApplication) {
        chain.enter(classes, type, caller.method(), origins.naming.siteOf(caller.element()));
        called = null;
      } else if (isProxy
          && classes.declarerOf(type, caller.method(), classes::isApplication) != null) {
        // An interface that a library implements. Its interceptors are no part of the chain.
        return Chain.ending(classes, apis, type, caller.method());
      } else if ((isProxy || origins.of(caller.type) != Origin.JDK)
          && !apis.runsCallbacks(lineage)) {
        called = Chain.ending(classes, apis, type, caller.method());
      }
    }
    return called;
  }

  /** The method that a proxy stands for, past any aspects, or else the proxy. */
  private int behindProxy(int proxy) {
    String method = origins.naming.siteOf(all.get(proxy).element()).method();
    for (int i = proxy - 1; i >= 0; i--) {
      if (all.get(i).isApplication && all.get(i).method().equals(method)) {
        return i;
      }
    }
    return proxy;
  }
}
