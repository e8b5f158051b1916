package dev.txhound.support.library;

import static java.util.stream.Collectors.toList;

import dev.txhound.instrument.integration.fit.MemberPath;
import dev.txhound.instrument.integration.fit.Name;
import dev.txhound.instrument.integration.fit.Release;
import dev.txhound.instrument.integration.fit.Versions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The names in what an integration has described and declared. The texts that these stand for, or
 * that are no library's names, are added to those that are explained.
 */
public final class LibraryNames {
  private LibraryNames() {}

  public static List<Versions> rangesOf(Fit fit) {
    return fit.ranges.stream()
        .map(
            range -> new Versions(range.title, range.versions, range.firstWith, range.firstWithout))
        .collect(toList());
  }

  public static List<MemberPath> readsOf(Fit fit) {
    return fit.reads.stream()
        .map(read -> new MemberPath(read.getKey(), read.getValue()))
        .collect(toList());
  }

  public static List<Name> of(Fit fit) {
    List<Name> names = readsOf(fit).stream().map(MemberPath::asName).collect(toList());
    fit.texts.forEach(text -> names.add(ofText(text)));
    return names;
  }

  public static List<Name> of(Libraries libraries, Set<String> explained) {
    List<Name> names = new ArrayList<>();
    libraries.prefixes.forEach(
        (role, prefixes) -> {
          for (String name : prefixes) {
            explained.add(name);
            if (role == Role.EMBEDDED_DATABASE) {
              names.add(ofText("jdbc:" + name));
            } else if (role == Role.LENDS_CONNECTION) {
              names.add(ofMethod(name));
            } else if (role != Role.APPLICATION) {
              names.add(ofPrefix(name));
            }
          }
        });
    explained.addAll(libraries.hints.keySet());
    libraries.hints.keySet().forEach(method -> names.add(ofMethod(method)));
    return names;
  }

  public static List<Name> of(Apis apis, Set<String> explained) {
    List<Name> names = new ArrayList<>();
    for (Mark mark : Mark.values()) {
      explained.addAll(apis.marked(mark));
      apis.marked(mark).forEach(name -> names.add(ofMarked(mark, name)));
    }
    for (Api api : apis.all) {
      explained.add(api.types.pattern());
      explained.add(api.typeName);
      names.addAll(of(api));
    }
    return names;
  }

  /** Each version must have one of its methods, and each choice in its patterns some version. */
  private static List<Name> of(Api api) {
    List<Name> names = new ArrayList<>();
    String label = api.types + "#" + api.methods;
    names.add(new Name(label, release -> has(release, api, type -> true, method -> true)));
    if (api.harmlessSources != null) {
      Predicate<Release> fits =
          release ->
              typesOf(api, release)
                  .flatMap(release::membersOf)
                  .anyMatch(it -> api.isHarmlessOnResultOf(it.name));
      names.add(new Name(api.types + "#" + api.harmlessSources, fits).optional());
    }
    for (Choice choice : Choice.allIn(api.types)) {
      Predicate<Release> fits = release -> has(release, api, choice::isTakenBy, method -> true);
      names.add(new Name(choice + " of " + label, fits).optional());
    }
    for (Choice choice : Choice.allIn(api.methods)) {
      Predicate<Release> fits = release -> has(release, api, type -> true, choice::isTakenBy);
      names.add(new Name(choice + " of " + label, fits).optional());
    }
    return names;
  }

  private static boolean has(
      Release release, Api api, Predicate<String> types, Predicate<String> methods) {
    return typesOf(api, release)
        .filter(type -> types.test(type.replace('$', '.')))
        .flatMap(release::membersOf)
        .anyMatch(it -> it.isMethod() && api.has(it.name, it.descriptor) && methods.test(it.name));
  }

  private static Stream<String> typesOf(Api api, Release release) {
    return release.classesIn("").filter(type -> api.isOf(type.replace('$', '.')));
  }

  private static Name ofMarked(Mark mark, String name) {
    if (mark == Mark.INTERCEPTS_OWN_CALLS) {
      return ofPrefix(name);
    }
    return new Name(
        "@" + name,
        release -> release.has(name) && (mark == Mark.LAZY || release.shapeOf(name).isAnnotation));
  }

  public static Name ofPrefix(String prefix) {
    return new Name(prefix + "*", release -> release.classesIn(prefix).findAny().isPresent());
  }

  private static Name ofMethod(String name) {
    return new Name(name + "*", release -> release.hasMemberLike(name));
  }

  private static Name ofText(String text) {
    return new Name('"' + text + '"', release -> release.mentions("", text));
  }
}
