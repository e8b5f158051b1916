package dev.txhound.build;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/**
 * The class for some lambdas of one interface. An instance has the number of its lambda and what
 * that captured, and its method switches on the number.
 */
final class FoldedClass {
  final String name;
  private final Type implemented;
  private final String method;
  private final Type methodType;
  private final List<Lambda> lambdas = new ArrayList<>();

  FoldedClass(Type implemented, int serial, String method, Type methodType) {
    this.name = "dev/txhound/lambdas/" + implemented.getInternalName().replace('/', '_') + serial;
    this.implemented = implemented;
    this.method = method;
    this.methodType = methodType;
  }

  int size() {
    return lambdas.size();
  }

  /** Emits the making of an instance, from the captured values on the stack. */
  void add(Lambda lambda, MethodVisitor code) {
    code.visitIntInsn(Opcodes.SIPUSH, lambdas.size());
    code.visitMethodInsn(
        Opcodes.INVOKESTATIC, name, "of", factoryDescriptor(lambda.captures), false);
    lambdas.add(lambda);
  }

  private String factoryDescriptor(int captures) {
    return "(" + Lambda.OBJECT.getDescriptor().repeat(captures) + "I)" + implemented;
  }

  byte[] toBytes() {
    ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.visit(
        Opcodes.V11,
        Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC,
        name,
        null,
        Lambda.OBJECT.getInternalName(),
        new String[] {implemented.getInternalName()});
    TreeSet<Integer> captureCounts = new TreeSet<>();
    lambdas.forEach(lambda -> captureCounts.add(lambda.captures));
    type.visitField(Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL, "number", "I", null, null);
    for (int i = 0; i < captureCounts.last(); i++) {
      type.visitField(
          Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL,
          "captured" + i,
          Lambda.OBJECT.getDescriptor(),
          null,
          null);
    }
    for (int captures : captureCounts) {
      writeConstructor(type, captures);
      writeFactory(type, captures);
    }
    writeSwitch(type);
    return type.toByteArray();
  }

  private static String constructorDescriptor(int captures) {
    return "(" + Lambda.OBJECT.getDescriptor().repeat(captures) + "I)V";
  }

  private void writeConstructor(ClassVisitor type, int captures) {
    MethodVisitor code =
        type.visitMethod(
            Opcodes.ACC_PRIVATE, "<init>", constructorDescriptor(captures), null, null);
    code.visitVarInsn(Opcodes.ALOAD, 0);
    code.visitMethodInsn(
        Opcodes.INVOKESPECIAL, Lambda.OBJECT.getInternalName(), "<init>", "()V", false);
    for (int i = 0; i < captures; i++) {
      code.visitVarInsn(Opcodes.ALOAD, 0);
      code.visitVarInsn(Opcodes.ALOAD, 1 + i);
      code.visitFieldInsn(Opcodes.PUTFIELD, name, "captured" + i, Lambda.OBJECT.getDescriptor());
    }
    code.visitVarInsn(Opcodes.ALOAD, 0);
    code.visitVarInsn(Opcodes.ILOAD, 1 + captures);
    code.visitFieldInsn(Opcodes.PUTFIELD, name, "number", "I");
    code.visitInsn(Opcodes.RETURN);
    code.visitMaxs(0, 0);
  }

  private void writeFactory(ClassVisitor type, int captures) {
    MethodVisitor code =
        type.visitMethod(
            Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "of", factoryDescriptor(captures), null, null);
    code.visitTypeInsn(Opcodes.NEW, name);
    code.visitInsn(Opcodes.DUP);
    for (int i = 0; i < captures; i++) {
      code.visitVarInsn(Opcodes.ALOAD, i);
    }
    code.visitVarInsn(Opcodes.ILOAD, captures);
    code.visitMethodInsn(
        Opcodes.INVOKESPECIAL, name, "<init>", constructorDescriptor(captures), false);
    code.visitInsn(Opcodes.ARETURN);
    code.visitMaxs(0, 0);
  }

  private void writeSwitch(ClassVisitor type) {
    MethodVisitor code =
        type.visitMethod(Opcodes.ACC_PUBLIC, method, methodType.getDescriptor(), null, null);
    Label[] cases = Stream.generate(Label::new).limit(lambdas.size()).toArray(Label[]::new);
    code.visitVarInsn(Opcodes.ALOAD, 0);
    code.visitFieldInsn(Opcodes.GETFIELD, name, "number", "I");
    code.visitTableSwitchInsn(0, cases.length - 1, cases[0], cases);
    for (int number = 0; number < cases.length; number++) {
      code.visitLabel(cases[number]);
      code.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
      writeCase(code, lambdas.get(number));
    }
    code.visitMaxs(0, 0);
  }

  private void writeCase(MethodVisitor code, Lambda lambda) {
    for (int i = 0; i < lambda.captures; i++) {
      code.visitVarInsn(Opcodes.ALOAD, 0);
      code.visitFieldInsn(Opcodes.GETFIELD, name, "captured" + i, Lambda.OBJECT.getDescriptor());
    }
    int slot = 1;
    for (Type argument : methodType.getArgumentTypes()) {
      code.visitVarInsn(argument.getOpcode(Opcodes.ILOAD), slot);
      slot += argument.getSize();
    }
    lambda.callEntry(code);
    code.visitInsn(methodType.getReturnType().getOpcode(Opcodes.IRETURN));
  }
}
