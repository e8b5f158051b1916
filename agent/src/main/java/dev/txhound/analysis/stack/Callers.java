package dev.txhound.analysis.stack;

import static java.util.stream.Collectors.toList;

import dev.txhound.analysis.classfile.Classes;
import dev.txhound.support.Site;
import dev.txhound.support.library.Apis;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What only class files can tell of a stack. */
public final class Callers {

  private final CallStack stack;
  private final List<Frame> all;
  private final Origins origins;

  Callers(CallStack stack) {
    this.stack = stack;
    this.origins = stack.origins;
    this.all =
        stack.frames().stream().filter(frame -> frame.type() != void.class).collect(toList());
    for (Frame caller : own()) {
      origins.classesFor(caller.type()).sawApplication(caller.className());
    }
  }

  /** Those of the application. */
  public List<Frame> own() {
    return all.stream().filter(stack::isApplication).collect(toList());
  }

  /** The class files that the application can see. Null if none of them is its own. */
  public @Nullable Classes classes() {
    return own().stream().findFirst().map(caller -> origins.classesFor(caller.type())).orElse(null);
  }

  /** The application's methods among them, each once. */
  public Set<String> ownMethods() {
    Set<String> methods = new LinkedHashSet<>();
    for (Frame caller : own()) {
      methods.add(caller.type().getName() + "." + caller.method());
    }
    return methods;
  }

  /** Whether an annotation on any of them accepts its I/O, which the report then lists. */
  public boolean areAccepted() {
    return origins.acceptances.accept(acceptance());
  }

  /** The place and the reason of the nearest such annotation. */
  public Map.@Nullable Entry<String, String> acceptance() {
    for (Frame caller : all) {
      if (stack.isOwnOrProxy(caller)) {
        Classes classes = origins.classesFor(caller.type());
        List<String> lineage = classes.lineage(caller.type());
        Map.Entry<String, String> written =
            origins.libraries.generated.written(lineage.get(0), caller.method());
        String type = stack.isApplication(caller) ? written.getKey() : lineage.get(0);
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
    while (start < all.size() && !stack.runs(all.get(start), opener)) {
      start++;
    }
    Chain chain =
        new Chain(
            start < all.size() && stack.isApplication(all.get(start))
                ? stack.siteOf(all.get(start))
                : opener);
    if (start == all.size() && !isContainers) {
      // The opener has returned, so only the site is known to be inside the transaction.
      List<Frame> own = own();
      start = own.isEmpty() ? start : all.indexOf(own.get(0)) + 1;
    }
    List<String> called = follow(chain, start - 1, ending.isEmpty());
    return chain.endWith(!ending.isEmpty() ? ending : called != null ? called : List.of(otherwise));
  }

  /** Adds the application's frames from here up, and returns the names of what they call. */
  private @Nullable List<String> follow(Chain chain, int from, boolean seeksClient) {
    Apis apis = origins.libraries.apisOfLoaded();
    List<String> called = null;
    for (int i = from; i >= 0; i--) {
      boolean isProxy = origins.naming.isProxy(all.get(i));
      i = isProxy ? behindProxy(i) : i;
      Frame caller = all.get(i);
      if (!stack.isApplication(caller) && (called != null || !seeksClient)) {
        continue;
      }
      Classes classes = origins.classesFor(caller.type());
      List<String> lineage = classes.lineage(caller.type());
      String type = lineage.get(0);
      Apis.Match match =
          apis.find(
              stack.isApplication(caller) ? List.of(type) : lineage,
              caller.method(),
              caller.descriptor());
      if (match != null && Chain.endsAt(match, classes, apis, type)) {
        return List.of(match.name);
      } else if (stack.isApplication(caller)) {
        chain.enter(classes, type, caller.method(), stack.siteOf(caller));
        called = null;
      } else if (isProxy
          && classes.declarerOf(type, caller.method(), classes::isApplication) != null) {
        // An interface that a library implements. Its interceptors are no part of the chain.
        return Chain.ending(classes, apis, type, caller.method());
      } else if ((isProxy || caller.origin() != Origin.JDK) && !apis.runsCallbacks(lineage)) {
        called = Chain.ending(classes, apis, type, caller.method());
      }
    }
    return called;
  }

  /** The method that a proxy stands for, past any aspects, or else the proxy. */
  private int behindProxy(int proxy) {
    String method = stack.siteOf(all.get(proxy)).method();
    for (int i = proxy - 1; i >= 0; i--) {
      if (stack.isApplication(all.get(i)) && all.get(i).method().equals(method)) {
        return i;
      }
    }
    return proxy;
  }
}
