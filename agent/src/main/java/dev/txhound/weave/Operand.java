package dev.txhound.weave;

import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** A value that a woven method hands to its hook. */
public final class Operand {
  public static final Operand NOTHING = new Operand(-2, null);

  /** Null in a static method. */
  public static final Operand THIS = new Operand(-1, null);

  /** The woven method, as {@code Class#method}. */
  static final Operand METHOD = new Operand(-3, null);

  private final int argument;
  final @Nullable String field;

  private Operand(int argument, @Nullable String field) {
    this.argument = argument;
    this.field = field;
  }

  /** An object, or a boxed int or boolean. */
  public static Operand argument(int index) {
    return new Operand(index, null);
  }

  /** An object field that the woven class itself declares. */
  public static Operand field(String name) {
    return new Operand(-1, name);
  }

  void load(MethodVisitor code, ClassScan owner, ClassScan.Member method) {
    if (argument >= 0) {
      loadArgument(code, method);
    } else if (argument == METHOD.argument) {
      code.visitLdcInsn(owner.name.replace('/', '.') + "#" + method.name);
    } else if (argument == NOTHING.argument || (method.access & Opcodes.ACC_STATIC) != 0) {
      code.visitInsn(Opcodes.ACONST_NULL);
    } else {
      code.visitVarInsn(Opcodes.ALOAD, 0);
      if (field != null) {
        code.visitFieldInsn(Opcodes.GETFIELD, owner.name, field, owner.fieldTypes.get(field));
      }
    }
  }

  private void loadArgument(MethodVisitor code, ClassScan.Member method) {
    Type[] types = Type.getArgumentTypes(method.descriptor);
    int slot = (method.access & Opcodes.ACC_STATIC) == 0 ? 1 : 0;
    for (int i = 0; i < argument; i++) {
      slot += types[i].getSize();
    }
    Type type = types[argument];
    code.visitVarInsn(type.getOpcode(Opcodes.ILOAD), slot);
    if (type.getSort() < Type.ARRAY) {
      String box = type.getSort() == Type.BOOLEAN ? "java/lang/Boolean" : "java/lang/Integer";
      code.visitMethodInsn(
          Opcodes.INVOKESTATIC, box, "valueOf", "(" + type + ")L" + box + ";", false);
    }
  }
}
