package dev.txhound.weave;

import dev.txhound.stack.Packages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** A first pass over a class, which finds the methods to weave and what weaving needs to know. */
final class ClassScan extends ClassVisitor {
  static final class Member {
    final int access;
    final String name;
    final String descriptor;
    final List<HookPoint> points = new ArrayList<>();
    boolean hasCallSites;
    boolean hasListedCalls;
    int localSlots;
    int firstLine;

    Member(int access, String name, String descriptor) {
      this.access = access;
      this.name = name;
      this.descriptor = descriptor;
    }
  }

  private static final int NO_OWN_CODE =
      Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE | Opcodes.ACC_BRIDGE;

  final String name;
  final Map<String, String> fieldTypes = new HashMap<>();
  final Set<String> methodNames = new HashSet<>();

  /** The methods to weave, by name and descriptor. */
  final Map<String, Member> members = new HashMap<>();

  @Nullable String sourceFile;
  boolean hasFrames;

  private final HookTable table;
  private final boolean mayBeJdbc;
  private final boolean seeksCallSites;
  private final boolean seeksListed;
  private boolean implementsJdbc;
  private boolean extendsConnection;

  ClassScan(
      ClassReader reader,
      HookTable table,
      boolean mayBeJdbc,
      boolean seeksCallSites,
      boolean seeksListed) {
    super(Opcodes.ASM9);
    this.name = reader.getClassName();
    this.table = table;
    this.mayBeJdbc = mayBeJdbc;
    this.seeksCallSites = seeksCallSites;
    this.seeksListed = seeksListed;
    reader.accept(this, ClassReader.SKIP_FRAMES);
    dropUnwanted();
  }

  @Override
  public void visit(
      int version,
      int access,
      String self,
      String signature,
      @Nullable String base,
      String[] interfaces) {
    extendsConnection = base != null && base.contains("Connection");
    implementsJdbc = extendsConnection;
    hasFrames = (version & 0xFFFF) >= Opcodes.V1_6;
    for (String implemented : interfaces) {
      implementsJdbc |= implemented.startsWith("java/sql/") || implemented.startsWith("javax/sql/");
    }
  }

  @Override
  public void visitSource(String source, String debug) {
    sourceFile = source;
  }

  @Override
  public @Nullable FieldVisitor visitField(
      int access, String field, String type, String signature, Object value) {
    if ((access & Opcodes.ACC_STATIC) == 0 && type.startsWith("L")) {
      fieldTypes.put(field, type);
    }
    return null;
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access,
      String method,
      String descriptor,
      String signature,
      String @Nullable [] exceptions) {
    methodNames.add(method);
    if ((access & NO_OWN_CODE) != 0) {
      return null;
    }
    Member member = new Member(access, method, descriptor);
    boolean instanceApi =
        (access & (Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC)) == Opcodes.ACC_PUBLIC;
    if (mayBeJdbc && instanceApi && (implementsJdbc || exceptions != null)) {
      addMatching(member, table.jdbc.get(method));
    }
    addMatching(member, table.named.get(name));
    if (seeksListed && table.listedMethods != null && mayBeListed(member, table.listedMethods)) {
      member.points.add(table.listedMethods);
    }
    if (member.points.isEmpty() && !seeksCallSites && !seeksListed) {
      return null;
    }
    members.put(method + descriptor, member);
    return new CodeScan(member);
  }

  private boolean mayBeListed(Member member, HookPoint point) {
    boolean mayOverride = (member.access & (Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)) == 0;
    return !member.name.startsWith("<")
        && (member.access & Opcodes.ACC_SYNTHETIC) == 0
        && point.lists(mayOverride ? null : name.replace('/', '.'), member.name);
  }

  private void addMatching(Member member, @Nullable List<HookPoint> candidates) {
    if (candidates == null) {
      return;
    }
    for (HookPoint point : candidates) {
      if (point.matches(member.name + member.descriptor)
          && declares(point.subject)
          && declares(point.detail)
          && !Packages.startsWithAny(name.replace('/', '.'), point.exceptPackages)) {
        member.points.add(point);
      }
    }
  }

  private boolean declares(Operand operand) {
    return operand.field == null || fieldTypes.containsKey(operand.field);
  }

  private void dropUnwanted() {
    for (Iterator<Member> all = members.values().iterator(); all.hasNext(); ) {
      Member member = all.next();
      for (Iterator<HookPoint> points = member.points.iterator(); points.hasNext(); ) {
        if (points.next().connectionsOnly
            && !extendsConnection
            && !methodNames.contains("commit")) {
          points.remove();
        }
      }
      // A JDBC wrapper only passes a call on: the line that matters is its caller's.
      member.hasCallSites &= member.points.isEmpty();
      if (member.points.isEmpty() && !member.hasCallSites && !member.hasListedCalls) {
        all.remove();
      }
    }
  }

  boolean wove(HookPoint point, String method) {
    for (Map.Entry<String, Member> member : members.entrySet()) {
      if (member.getKey().startsWith(method) && member.getValue().points.contains(point)) {
        return true;
      }
    }
    return false;
  }

  private final class CodeScan extends MethodVisitor {
    private final Member member;

    CodeScan(Member member) {
      super(Opcodes.ASM9);
      this.member = member;
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String method, String descriptor, boolean onInterface) {
      member.hasListedCalls |=
          seeksListed && HookedInterfaceCalls.isHooked(table.listedCalls, opcode, owner, method);
      member.hasCallSites |=
          seeksCallSites && table.hookBefore(opcode, owner, method, descriptor) >= 0;
    }

    @Override
    public void visitLineNumber(int line, Label start) {
      member.firstLine = member.firstLine == 0 ? line : member.firstLine;
    }

    @Override
    public void visitMaxs(int stackSlots, int localSlots) {
      member.localSlots = localSlots;
    }
  }
}
