package dev.txhound.instrument.integration.fit;

import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/** What reflection would see of a class. */
public final class Shape extends ClassVisitor {
  /** A field or a method. */
  public static final class Member {
    public final String name;
    public final String descriptor;
    final boolean isPublic;

    Member(int access, String name, String descriptor) {
      this.name = name;
      this.descriptor = descriptor;
      this.isPublic = (access & Opcodes.ACC_PUBLIC) != 0;
    }

    public boolean isMethod() {
      return descriptor.startsWith("(");
    }
  }

  public final boolean isAnnotation;
  final List<String> supertypes = new ArrayList<>();
  final List<Member> members = new ArrayList<>();

  Shape(byte[] bytes) {
    super(Opcodes.ASM9);
    ClassReader reader = new ClassReader(bytes);
    isAnnotation = (reader.getAccess() & Opcodes.ACC_ANNOTATION) != 0;
    if (reader.getSuperName() != null) {
      supertypes.add(reader.getSuperName());
    }
    supertypes.addAll(List.of(reader.getInterfaces()));
    supertypes.replaceAll(name -> name.replace('/', '.'));
    reader.accept(this, ClassReader.SKIP_CODE);
  }

  @Override
  public FieldVisitor visitField(
      int access, String name, String descriptor, String signature, Object value) {
    members.add(new Member(access, name, descriptor));
    return null;
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    members.add(new Member(access, name, descriptor));
    return null;
  }
}
