package dev.txhound.instrument.weave;

import static java.util.stream.Collectors.toSet;

import dev.txhound.instrument.integration.fit.Name;
import dev.txhound.instrument.integration.fit.Release;
import dev.txhound.support.library.Libraries;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/** The hooks that an integration adds to a table, each matched as the weaver matches it. */
public final class HookNames {
  private final HookTable table;
  private final Libraries libraries;
  private final Set<HookPoint<?, ?>> earlier;

  public HookNames(HookTable table, Libraries libraries) {
    this.table = table;
    this.libraries = libraries;
    this.earlier = points();
  }

  private Set<HookPoint<?, ?>> points() {
    Set<HookPoint<?, ?>> points = new LinkedHashSet<>(table.callSites);
    table.named.values().forEach(points::addAll);
    table.byMethod.values().forEach(points::addAll);
    return points;
  }

  /** Also adds the names of their classes to those that are explained. */
  public List<Name> addedSince(Set<String> explained) {
    Set<HookPoint<?, ?>> added = points();
    added.removeAll(earlier);
    List<Name> names = new ArrayList<>();
    for (HookPoint<?, ?> point : added) {
      explained.add(point.className);
      if (!point.isInJdk()) {
        point.methods.forEach(method -> names.add(nameOf(point, method)));
      }
    }
    return names;
  }

  private Name nameOf(HookPoint<?, ?> point, String method) {
    String type = point.className.replace('/', '.');
    String label = type + "." + method + " [hook " + point.hook % HookTable.CAPACITY + "]";
    switch (point.kind) {
      case NAMED_CLASS:
        return new Name(label, release -> release.has(type) && weaves(point, method, release, type))
            .demandedBy(release -> point.required && release.has(type))
            .meaning(release -> argumentsOf(point, method, scan(release, type)));
      case CALL_SITES:
        return new Name(label, release -> canCall(point, method, release, type));
      default:
        return new Name(
            label,
            release -> release.classesIn("").anyMatch(any -> weaves(point, method, release, any)));
    }
  }

  private boolean weaves(HookPoint<?, ?> point, String method, Release release, String type) {
    return scan(release, type).wove(point, method);
  }

  /** An argument that has moved still weaves, and the hook then gets another object. */
  private static Set<String> argumentsOf(HookPoint<?, ?> point, String method, ClassScan scan) {
    return scan.members.stream()
        .filter(member -> member.signature.startsWith(method) && member.points.contains(point))
        .map(member -> typeOf(point.subject, member) + " " + typeOf(point.detail, member))
        .map(String::strip)
        .collect(toSet());
  }

  /** Without its package, which may move. */
  private static String typeOf(Operand<?> operand, ClassScan.Member member) {
    return operand.argument < 0
        ? ""
        : Type.getArgumentTypes(member.descriptor)[operand.argument]
            .getClassName()
            .replaceAll(".*[.$]", "");
  }

  private ClassScan scan(Release release, String type) {
    byte[] bytes = release.bytesOf(type);
    ClassScan.Search search = new ClassScan.Search();
    search.mentions = table.constants.mentions(bytes);
    return new ClassScan(new ClassReader(bytes), table, libraries, search);
  }

  private boolean canCall(HookPoint<?, ?> point, String method, Release release, String type) {
    return release
        .membersOf(type)
        .filter(member -> (member.name + member.descriptor).startsWith(method))
        .anyMatch(
            member ->
                table.pointBefore(
                        Opcodes.INVOKEVIRTUAL, point.className, member.name, member.descriptor)
                    == point);
  }
}
