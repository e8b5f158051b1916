package dev.txhound.instrument.integration.fit;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.Type;

/** A way from a class through fields and methods, in the notation of {@code Fit.reads}. */
public final class MemberPath {
  private final String owner;
  private final List<String> steps;

  public MemberPath(String owner, String path) {
    this.owner = owner;
    this.steps = List.of(path.split("\\.", -1));
  }

  public Name asName() {
    return new Name(owner + "." + String.join(".", steps), this::fits);
  }

  /** Whether it takes the steps of these names, one after the other. */
  boolean passes(String names) {
    return ("." + String.join(".", steps).replaceAll("-|\\(.*?\\)", "") + ".")
        .contains("." + names + ".");
  }

  /** From a type of the JDK's, it may start in any subtype. */
  public boolean fits(Release release) {
    return owner.startsWith("java.") ? leadsOn(release, owner, 0) : takes(release, owner, 0);
  }

  /** An object's class may be any subtype of the one that is declared. */
  private boolean leadsOn(Release release, String declared, int step) {
    if (step == steps.size() || takes(release, declared, step)) {
      return true;
    }
    boolean isAnything = declared.equals(Object.class.getName());
    return release
        .classesIn("")
        .filter(type -> isAnything || release.lineageOf(type).anyMatch(declared::equals))
        .anyMatch(type -> takes(release, type, step));
  }

  private boolean takes(Release release, String type, int step) {
    String wanted = steps.get(step);
    return release
        .membersOf(type)
        .filter(member -> wanted.contains(member.name) && is(wanted, member))
        .anyMatch(member -> leadsOn(release, resultOf(member), step + 1));
  }

  private static boolean is(String step, Shape.Member member) {
    if (!member.isMethod()) {
      return step.equals(member.name);
    }
    String method =
        Stream.of(Type.getArgumentTypes(member.descriptor))
            .map(type -> type.getClassName().replaceAll(".*[.$]", ""))
            .collect(joining(",", member.name + "(", ")"));
    return step.equals("-" + method) || (member.isPublic && step.equals(method));
  }

  private static String resultOf(Shape.Member member) {
    Type type = Type.getType(member.descriptor);
    return (member.isMethod() ? type.getReturnType() : type).getClassName();
  }
}
