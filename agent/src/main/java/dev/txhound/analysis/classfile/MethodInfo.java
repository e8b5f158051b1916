package dev.txhound.analysis.classfile;

import java.util.List;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/** One method of a class file. */
public final class MethodInfo extends Annotated {
  public final ClassFile owner;
  public final String name;
  public final String descriptor;
  volatile Body body = new Body();

  MethodInfo(ClassFile owner, int access, String name, String descriptor) {
    this.owner = owner;
    this.access = access;
    this.name = name;
    this.descriptor = descriptor;
  }

  public boolean hasBody() {
    return !is(Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE);
  }

  public boolean isStatic() {
    return is(Opcodes.ACC_STATIC);
  }

  public boolean isPublic() {
    return is(Opcodes.ACC_PUBLIC);
  }

  public boolean isGenerated() {
    return is(Opcodes.ACC_SYNTHETIC | Opcodes.ACC_BRIDGE);
  }

  public boolean isBridge() {
    return is(Opcodes.ACC_BRIDGE);
  }

  /** Whether a subclass, and so a proxy, could take its place. */
  public boolean isVirtual() {
    return !is(Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC) && !name.startsWith("<");
  }

  public String returnType() {
    return Type.getReturnType(descriptor).getClassName();
  }

  /** Without the receiver's. */
  public List<String> parameterTypes() {
    return Call.parameterTypesOf(descriptor);
  }

  /** Empty for one that has none. */
  public Body body() {
    owner.readCode();
    return body;
  }
}
