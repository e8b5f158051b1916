package dev.txhound.build;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/**
 * One lambda or method reference. Its class gets a static entry to it, which takes what it captured
 * and then the arguments of the interface's method.
 */
final class Lambda {
  static final Type OBJECT = Type.getType(Object.class);

  /** The type of the interface's method. */
  final Type erased;

  final int captures;
  private final String owner;
  private final boolean inInterface;
  private final String entry;
  private final Type[] captured;
  private final Handle body;

  /** The arguments are those of {@code LambdaMetafactory.metafactory}. */
  Lambda(String owner, boolean inInterface, int number, String factory, Object[] arguments) {
    this.owner = owner;
    this.inInterface = inInterface;
    this.entry = "folded$" + number;
    this.captured = Type.getArgumentTypes(factory);
    this.captures = captured.length;
    this.erased = (Type) arguments[0];
    this.body = (Handle) arguments[1];
  }

  private static boolean isPrimitive(Type type) {
    return type.getSort() < Type.ARRAY;
  }

  private boolean constructs() {
    return body.getTag() == Opcodes.H_NEWINVOKESPECIAL;
  }

  private List<Type> given() {
    List<Type> types = new ArrayList<>(Collections.nCopies(captures, OBJECT));
    types.addAll(List.of(erased.getArgumentTypes()));
    return types;
  }

  private List<Type> wanted() {
    List<Type> types = new ArrayList<>(List.of(Type.getArgumentTypes(body.getDesc())));
    if (body.getTag() != Opcodes.H_INVOKESTATIC && !constructs()) {
      types.add(0, Type.getObjectType(body.getOwner()));
    }
    return types;
  }

  private Type result() {
    return constructs() ? Type.getObjectType(body.getOwner()) : Type.getReturnType(body.getDesc());
  }

  /** The few that box or widen a value are left to the JVM. */
  boolean convertsPrimitives() {
    List<Type> given = given();
    List<Type> wanted = wanted();
    return Stream.of(captured).anyMatch(Lambda::isPrimitive)
        || IntStream.range(0, given.size()).anyMatch(i -> converts(given.get(i), wanted.get(i)))
        || (erased.getReturnType().getSize() > 0 && converts(result(), erased.getReturnType()));
  }

  private static boolean converts(Type from, Type to) {
    return !from.equals(to) && (isPrimitive(from) || isPrimitive(to));
  }

  private String entryDescriptor() {
    return Type.getMethodDescriptor(erased.getReturnType(), given().toArray(new Type[0]));
  }

  void callEntry(MethodVisitor code) {
    code.visitMethodInsn(Opcodes.INVOKESTATIC, owner, entry, entryDescriptor(), inInterface);
  }

  void writeEntry(ClassVisitor type) {
    MethodVisitor code =
        type.visitMethod(
            Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC,
            entry,
            entryDescriptor(),
            null,
            null);
    if (constructs()) {
      code.visitTypeInsn(Opcodes.NEW, body.getOwner());
      code.visitInsn(Opcodes.DUP);
    }
    Iterator<Type> wanted = wanted().iterator();
    int slot = 0;
    for (Type argument : given()) {
      code.visitVarInsn(argument.getOpcode(Opcodes.ILOAD), slot);
      cast(code, argument, wanted.next());
      slot += argument.getSize();
    }
    code.visitMethodInsn(
        opcode(), body.getOwner(), body.getName(), body.getDesc(), body.isInterface());
    cast(code, result(), erased.getReturnType());
    code.visitInsn(erased.getReturnType().getOpcode(Opcodes.IRETURN));
    code.visitMaxs(0, 0);
  }

  private static void cast(MethodVisitor code, Type from, Type to) {
    if (!isPrimitive(to) && !to.equals(from) && !to.equals(OBJECT)) {
      code.visitTypeInsn(Opcodes.CHECKCAST, to.getInternalName());
    }
  }

  private int opcode() {
    switch (body.getTag()) {
      case Opcodes.H_INVOKESTATIC:
        return Opcodes.INVOKESTATIC;
      case Opcodes.H_INVOKEVIRTUAL:
        return Opcodes.INVOKEVIRTUAL;
      case Opcodes.H_INVOKEINTERFACE:
        return Opcodes.INVOKEINTERFACE;
      default:
        return Opcodes.INVOKESPECIAL;
    }
  }
}
