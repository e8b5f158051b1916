package dev.txhound.instrument.integration.fit;

import dev.txhound.analysis.classfile.ClassFile;
import dev.txhound.analysis.classfile.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import java.util.TreeSet;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** One of the agent's classes, without its method {@code fits}, and the texts in its code. */
public final class Code {
  /** The reader follows only the results of calls, so each text is made a call of that name. */
  private static final String TEXTS = "Texts";

  public final Set<String> texts = new TreeSet<>();
  final ClassFile file;

  private Code(ClassReader reader) {
    ClassWriter writer = new ClassWriter(0);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            return name.equals("fits") && descriptor.contains("/library/Fit")
                ? null
                : notingTexts(super.visitMethod(access, name, descriptor, signature, thrown));
          }
        },
        0);
    byte[] bytes = writer.toByteArray();
    file = new ClassFile(bytes, () -> bytes);
  }

  public static Code of(String className) {
    try {
      return new Code(new ClassReader(className));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Null unless it is a constant. */
  static String textOf(Value value) {
    return value.call != null && value.call.owner.equals(TEXTS) ? value.call.name : null;
  }

  private MethodVisitor notingTexts(MethodVisitor next) {
    return new MethodVisitor(Opcodes.ASM9, next) {
      @Override
      public void visitLdcInsn(Object constant) {
        if (constant instanceof String) {
          texts.add((String) constant);
          super.visitMethodInsn(
              Opcodes.INVOKESTATIC, TEXTS, (String) constant, "()Ljava/lang/String;", false);
        } else {
          super.visitLdcInsn(constant);
        }
      }
    };
  }
}
