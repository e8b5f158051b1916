package dev.txhound.weave;

import dev.txhound.stack.Packages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** A first pass over a class, which finds the methods to weave and what weaving needs to know. */
final class ClassScan {
  static final class Member {
    final int access;
    final String name;
    final String descriptor;
    final String signature;
    final List<HookPoint> points = new ArrayList<>();
    boolean hasCallSites;
    boolean hasListedCalls;
    int localSlots;
    int firstLine;

    Member(int access, String name, String descriptor) {
      this.access = access;
      this.name = name;
      this.descriptor = descriptor;
      this.signature = name.concat(descriptor);
    }
  }

  private static final int MAJOR_VERSION = 6;
  private static final int NO_OWN_CODE =
      Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE | Opcodes.ACC_BRIDGE;

  final String name;
  final Map<String, String> fieldTypes = new HashMap<>();

  /** The methods to weave. */
  final List<Member> members = new ArrayList<>();

  final @Nullable String sourceFile;
  final boolean hasFrames;
  final boolean hasStaticInitializer;

  /** In the order of the class file, which is that of ASM's visits. */
  private final @Nullable Member[] byPosition;

  private final HookTable table;
  private final @Nullable List<HookPoint> named;
  private final boolean mayBeJdbc;
  private final boolean seeksCallSites;
  private final boolean seeksListed;
  private boolean implementsJdbc;
  private final boolean mayBeConnection;

  ClassScan(
      ClassReader reader,
      HookTable table,
      boolean mayBeJdbc,
      boolean seeksCallSites,
      boolean seeksListed) {
    this.name = reader.getClassName();
    this.table = table;
    this.named = table.named.get(name);
    this.mayBeJdbc = mayBeJdbc;
    this.seeksCallSites = seeksCallSites;
    this.seeksListed = seeksListed;
    this.hasFrames = reader.readUnsignedShort(MAJOR_VERSION) >= Opcodes.V1_6;
    String base = reader.getSuperName();
    boolean extendsConnection = base != null && base.contains("Connection");
    implementsJdbc = extendsConnection;
    for (String implemented : reader.getInterfaces()) {
      implementsJdbc |= implemented.startsWith("java/sql/") || implemented.startsWith("javax/sql/");
    }
    ClassOutline outline = new ClassOutline(reader);
    sourceFile = outline.sourceFile;
    hasStaticInitializer = outline.hasMethod("<clinit>");
    mayBeConnection = extendsConnection || outline.hasMethod("commit");
    for (int i = 0; named != null && i < named.size(); i++) {
      findField(outline, named.get(i).subject.field);
      findField(outline, named.get(i).detail.field);
    }
    byPosition = new Member[outline.methods.size()];
    for (int i = 0; i < byPosition.length; i++) {
      byPosition[i] = consider(outline.methods.get(i));
    }
    if (seeksCallSites || seeksListed) {
      reader.accept(new CallScan(), ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    }
    keepWanted();
  }

  /** Null unless the method at this position is to be woven. */
  @Nullable Member memberAt(int position) {
    return byPosition[position];
  }

  private void findField(ClassOutline outline, @Nullable String wanted) {
    for (int i = 0; wanted != null && i < outline.fields.size(); i++) {
      ClassOutline.Declaration field = outline.fields.get(i);
      if (field.name.equals(wanted)
          && (field.access & Opcodes.ACC_STATIC) == 0
          && field.descriptor().startsWith("L")) {
        fieldTypes.put(wanted, field.descriptor());
      }
    }
  }

  private @Nullable Member consider(ClassOutline.Declaration method) {
    if (seeksListed && table.listedMethods != null) {
      // So that an item which names an abstract method, or one that is never called, has matched.
      boolean unused = table.listedMethods.lists(name.replace('/', '.'), method.name);
    }
    List<HookPoint> unnamed = mayBeJdbc ? table.byMethod.get(method.name) : null;
    if ((method.access & NO_OWN_CODE) != 0
        || (unnamed == null && !seeksCallSites && !seeksListed && !isNamed(method.name))) {
      return null;
    }
    Member member = new Member(method.access, method.name, method.descriptor());
    boolean instanceApi =
        (method.access & (Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC)) == Opcodes.ACC_PUBLIC;
    if (unnamed != null
        && (unnamed.get(0).kind == HookPoint.Kind.ANY_CLASS
            || (instanceApi && (implementsJdbc || method.declaresExceptions())))) {
      addMatching(member, unnamed);
    }
    addMatching(member, named);
    if (seeksListed && table.listedMethods != null && mayBeListed(member, table.listedMethods)) {
      member.points.add(table.listedMethods);
    }
    member.localSlots = method.localSlots();
    member.firstLine = method.firstLine();
    return member;
  }

  private boolean isNamed(String method) {
    for (int i = 0; named != null && i < named.size(); i++) {
      if (named.get(i).mayMatch(method)) {
        return true;
      }
    }
    return false;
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
      if (point.matches(member.signature)
          && (mayBeConnection || !point.connectionsOnly)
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

  private void keepWanted() {
    for (int i = 0; i < byPosition.length; i++) {
      Member member = byPosition[i];
      if (member == null) {
        continue;
      }
      // A JDBC wrapper only passes a call on: the line that matters is its caller's.
      member.hasCallSites &= member.points.isEmpty();
      if (member.points.isEmpty() && !member.hasCallSites && !member.hasListedCalls) {
        byPosition[i] = null;
      } else {
        members.add(member);
      }
    }
  }

  boolean wove(HookPoint point, String method) {
    for (Member member : members) {
      if (member.signature.startsWith(method) && member.points.contains(point)) {
        return true;
      }
    }
    return false;
  }

  private final class CallScan extends ClassVisitor {
    private int position;

    CallScan() {
      super(Opcodes.ASM9);
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access, String caller, String type, String signature, String[] exceptions) {
      Member member = memberAt(position++);
      if (member == null) {
        return null;
      }
      return new MethodVisitor(Opcodes.ASM9) {
        @Override
        public void visitMethodInsn(
            int opcode, String owner, String method, String descriptor, boolean onInterface) {
          member.hasListedCalls |=
              seeksListed
                  && HookedInterfaceCalls.isHooked(table.listedCalls, opcode, owner, method);
          member.hasCallSites |=
              seeksCallSites && table.hookBefore(opcode, owner, method, descriptor) >= 0;
        }
      };
    }
  }
}
