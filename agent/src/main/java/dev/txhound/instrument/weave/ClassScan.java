package dev.txhound.instrument.weave;

import dev.txhound.support.library.Libraries;
import java.util.ArrayList;
import java.util.BitSet;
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
    final List<HookPoint<?, ?>> points = new ArrayList<>();
    boolean hasCallSites;
    boolean hasListedCalls;
    boolean hasCallsUnderTest;
    boolean mayBeFake;

    /** The points whose {@link StandIn}s it calls. */
    final List<HookPoint<?, ?>> redirects = new ArrayList<>(0);

    boolean runsTasks;
    int localSlots;
    int firstLine;

    Member(int access, String name, String descriptor) {
      this.access = access;
      this.name = name;
      this.descriptor = descriptor;
      this.signature = name.concat(descriptor);
    }
  }

  /** What a class may have beside its named points. */
  static final class Search {
    /** See {@link ConstantPool#mentions}. */
    int mentions;

    boolean callSites;
    boolean listed;
    boolean taskRuns;
    boolean isFake;
    boolean isUnderTest;

    boolean readsCalls() {
      return callSites || listed || taskRuns || isFake || isUnderTest;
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

  /** Whether it has a {@link StateField}, which only the weaver knows. */
  boolean hasState;

  /** In the order of the class file, which is that of ASM's visits. */
  private final @Nullable Member[] byPosition;

  private final HookTable table;
  private final @Nullable List<HookPoint<?, ?>> named;
  private final Libraries libraries;
  private final Search search;
  private final boolean extendsAClass;
  private final boolean takesFields;
  private boolean implementsJdbc;
  private final boolean mayBeConnection;
  private final BitSet nativeReferences;

  ClassScan(ClassReader reader, HookTable table, Libraries libraries, Search search) {
    this.name = reader.getClassName();
    this.table = table;
    this.named = table.named.get(name);
    this.libraries = libraries;
    this.search = search;
    this.hasFrames = reader.readUnsignedShort(MAJOR_VERSION) >= Opcodes.V1_6;
    this.extendsAClass = !"java/lang/Object".equals(reader.getSuperName());
    this.takesFields =
        (reader.getAccess() & Opcodes.ACC_INTERFACE) == 0
            && !"java/lang/Record".equals(reader.getSuperName());
    for (String implemented : reader.getInterfaces()) {
      implementsJdbc |= implemented.startsWith("java/sql/") || implemented.startsWith("javax/sql/");
    }
    ClassOutline outline = new ClassOutline(reader);
    sourceFile = outline.sourceFile;
    hasStaticInitializer = outline.hasMethod("<clinit>");
    // What it extends has not loaded yet, so only its own methods can rule a connection out.
    mayBeConnection =
        outline.hasMethod("commit")
            || (extendsAClass
                && !outline.hasMethod(
                    "execute", "executeQuery", "getResultSet", "next", "read", "write"));
    for (int i = 0; named != null && i < named.size(); i++) {
      findField(outline, named.get(i).subject.field);
      findField(outline, named.get(i).detail.field);
    }
    nativeReferences =
        (search.mentions & table.nativeCallMention) != 0
            ? outline.referencesTo(StandIn.NATIVE_NAMES)
            : new BitSet(0);
    byPosition = new Member[outline.methods.size()];
    for (int i = 0; i < byPosition.length; i++) {
      byPosition[i] = consider(outline.methods.get(i));
    }
    if (search.readsCalls()) {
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
          && (field.descriptor().startsWith("L") || field.descriptor().startsWith("["))) {
        fieldTypes.put(wanted, field.descriptor());
      }
    }
  }

  private @Nullable Member consider(ClassOutline.Declaration method) {
    if (search.listed && table.listedMethods != null) {
      // So that an item which names an abstract method, or one that is never called, has matched.
      boolean unused = table.listedMethods.lists(name.replace('/', '.'), method.name);
    }
    List<HookPoint<?, ?>> unnamed = search.mentions != 0 ? table.byMethod.get(method.name) : null;
    if ((method.access & NO_OWN_CODE) != 0) {
      return null;
    }
    boolean callsNative = !nativeReferences.isEmpty() && method.mayCall(nativeReferences);
    if (unnamed == null && !callsNative && !search.readsCalls() && !isNamed(method.name)) {
      return null;
    }
    Member member = new Member(method.access, method.name, method.descriptor());
    if (callsNative) {
      member.redirects.addAll(table.nativeCalls);
    }
    boolean instanceApi =
        (method.access & (Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC)) == Opcodes.ACC_PUBLIC;
    for (int i = 0; unnamed != null && i < unnamed.size(); i++) {
      HookPoint<?, ?> point = unnamed.get(i);
      if ((search.mentions & point.mention) != 0
          && (point.kind == HookPoint.Kind.ANY_CLASS
              || (instanceApi
                  && (implementsJdbc
                      || method.declaresExceptions()
                      || (extendsAClass && point.connectionsOnly))))) {
        addIfMatching(member, point);
      }
    }
    for (int i = 0; named != null && i < named.size(); i++) {
      addIfMatching(member, named.get(i));
    }
    if (search.listed && table.listedMethods != null && mayBeListed(member, table.listedMethods)) {
      member.points.add(table.listedMethods);
    }
    member.mayBeFake =
        search.isFake
            && (method.access & (Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC))
                == 0
            && !method.name.startsWith("<");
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

  private boolean mayBeListed(Member member, HookPoint<?, ?> point) {
    boolean mayOverride = (member.access & (Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)) == 0;
    return !member.name.startsWith("<")
        && (member.access & Opcodes.ACC_SYNTHETIC) == 0
        && point.lists(mayOverride ? null : name.replace('/', '.'), member.name);
  }

  private void addIfMatching(Member member, HookPoint<?, ?> point) {
    if (point.matches(member.signature)
        && (extendsAClass || !point.subclassesOnly)
        && (mayBeConnection || !point.connectionsOnly)
        && point.subject.fits(this, member)
        && point.detail.fits(this, member)
        && (point.exceptRole == null || !libraries.has(point.exceptRole, name.replace('/', '.')))) {
      // The handlers of the other points do not keep the receiver, so these must be innermost.
      int position = member.points.size();
      while (!point.isAtEnd && position > 0 && member.points.get(position - 1).isAtEnd) {
        position--;
      }
      member.points.add(position, point);
    }
  }

  private void keepWanted() {
    for (int i = 0; i < byPosition.length; i++) {
      Member member = byPosition[i];
      if (member == null) {
        continue;
      }
      // A JDBC wrapper only passes a call on: the line that matters is its caller's.
      member.hasCallSites &= member.points.isEmpty();
      if (member.mayBeFake && table.methodsOfTests != null) {
        member.points.add(0, table.methodsOfTests);
      }
      if (member.runsTasks && table.taskRuns != null) {
        member.redirects.add(table.taskRuns);
      }
      if (member.points.isEmpty()
          && !member.hasCallSites
          && !member.hasListedCalls
          && !member.hasCallsUnderTest
          && member.redirects.isEmpty()) {
        byPosition[i] = null;
      } else {
        members.add(member);
      }
    }
  }

  boolean wantsState() {
    for (Member member : members) {
      for (HookPoint<?, ?> point : member.points) {
        if (point.subject == Operand.STATE) {
          return takesFields;
        }
      }
    }
    return false;
  }

  boolean wove(HookPoint<?, ?> point, String method) {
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
          member.runsTasks |=
              search.taskRuns && StandIn.RUN.replaces(opcode, owner, method, descriptor);
          member.hasListedCalls |=
              search.listed
                  && HookedInterfaceCalls.isHooked(table.listedCalls, opcode, owner, method);
          member.hasCallsUnderTest |=
              search.isUnderTest
                  && HookedInterfaceCalls.isHooked(table.callsUnderTest, opcode, owner, method);
          member.hasCallSites |=
              search.callSites && table.pointBefore(opcode, owner, method, descriptor) != null;
        }
      };
    }
  }
}
