package dev.txhound.analysis.stack;

import dev.txhound.analysis.classfile.ClassFile;
import dev.txhound.analysis.classfile.Classes;
import dev.txhound.analysis.classfile.MethodInfo;
import dev.txhound.support.Site;
import dev.txhound.support.library.Api;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Mark;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The methods from a transaction's opener to a client's, named so that a stack, a mock and a scan
 * agree. A method that overrides one of the application's comes after that one, which is all that a
 * mock has.
 */
public final class Chain {
  /** As {@link Site#methodId}s. */
  public final List<String> methods = new ArrayList<>();

  /** The lines of the application that make the calls. */
  public final List<Site> lines = new ArrayList<>();

  /** For each line, how many methods there were with its own. */
  private final List<Integer> lengths = new ArrayList<>();

  /** Begins in the opener. */
  public Chain(Site opener) {
    add(opener);
  }

  private void add(Site line) {
    methods.add(line.methodId());
    lines.add(line);
    lengths.add(methods.size());
  }

  /**
   * Goes on into a line of the application. A method that it is in already, as through a lambda or
   * by recursion, cuts out the way between.
   *
   * @param type the class as its file names it, and so the method
   */
  public void enter(Classes classes, String type, String method, Site line) {
    // Compiled for Java 8, a nested class reaches a private method through a numbered one.
    if (method.startsWith("access$")) {
      return;
    }
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).methodId().equals(line.methodId())) {
        methods.subList(lengths.get(i) - 1, methods.size()).clear();
        lines.subList(i, lines.size()).clear();
        lengths.subList(i, lengths.size()).clear();
        add(line);
        return;
      }
    }
    String general = classes.declarerOf(type, method, classes::isApplication);
    if (general != null && !general.equals(type)) {
      methods.add(idOf(general, method));
    }
    add(line);
  }

  /** The names of a call that ends a chain, since it is a client's or has a stand-in. */
  public static List<String> ending(Classes classes, Apis apis, String type, String method) {
    String general = classes.declarerOf(type, method, classes::isApplication);
    Apis.Match client =
        apis.find(general == null ? classes.lineage(type) : List.of(general), method, null);
    if (client != null && client.api.kind.isIo()) {
      return List.of(client.name);
    }
    if (general == null) {
      general = classes.declarerOf(type, method, name -> !name.startsWith("java."));
    }
    ClassFile file = classes.findOwn(type);
    boolean overrides =
        general != null
            && !general.equals(type)
            && file != null
            && file.methodsNamed(method).stream().anyMatch(MethodInfo::hasBody);
    return general == null || !overrides
        ? List.of(idOf(general == null ? type : general, method))
        : List.of(idOf(general, method), idOf(type, method));
  }

  /** Whether a chain ends at such a call. One that starts a lazy client's request stands for it. */
  public static boolean endsAt(Apis.@Nullable Match call, Classes classes, Apis apis, String type) {
    return call != null
        && (call.api.kind.isIo()
            || call.api.kind == Api.Kind.START
            || (call.api.kind == Api.Kind.WAIT
                && !Collections.disjoint(classes.lineage(type), apis.marked(Mark.LAZY))));
  }

  private static String idOf(String type, String method) {
    return new Site(type, method, null, 0).methodId();
  }

  public Chain endWith(List<String> last) {
    methods.addAll(last);
    return this;
  }
}
