package dev.txhound.instrument.weave;

import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * A value that a woven method hands to its hook, which takes it as a {@code T}. A method whose
 * argument or field has another type is not woven, and that is reported.
 */
@SuppressWarnings("UnusedTypeParameter") // It is for the compiler to hold against the hook.
public final class Operand<T> {
  public static final Operand<Void> NOTHING = new Operand<>(-2, null, Object.class);

  /** Null in a static method. */
  public static final Operand<Object> THIS = self();

  /** What is in the receiver's {@link StateField}, or the receiver if that is empty or absent. */
  public static final Operand<Object> STATE = self();

  /** The woven method, as {@code Class#method}. */
  static final Operand<String> METHOD = new Operand<>(-3, null, Object.class);

  /** Its name and descriptor. */
  static final Operand<String> SIGNATURE = new Operand<>(-4, null, Object.class);

  final int argument;
  final @Nullable String field;
  private final Class<?> type;

  private Operand(int argument, @Nullable String field, Class<?> type) {
    this.argument = argument;
    this.field = field;
    this.type = type;
  }

  /**
   * The receiver in a named class, as that class. A class literal would load it before its time.
   */
  public static <T> Operand<T> self() {
    return new Operand<>(-1, null, Object.class);
  }

  /** An object, or a boxed int or boolean. */
  public static <T> Operand<T> argument(int index, Class<T> type) {
    return new Operand<>(index, null, type);
  }

  /** For a type that the agent cannot name. */
  public static Operand<Object> argument(int index) {
    return argument(index, Object.class);
  }

  /** A field of an object or an array that the woven class itself declares. */
  public static <T> Operand<T> field(String name, Class<T> type) {
    return new Operand<>(-1, name, type);
  }

  public static Operand<Object> field(String name) {
    return field(name, Object.class);
  }

  /** Whether the method can give it. */
  boolean fits(ClassScan owner, ClassScan.Member method) {
    if (field != null) {
      String descriptor = owner.fieldTypes.get(field);
      return descriptor != null && takes(Type.getType(descriptor));
    }
    if (argument < 0) {
      return true;
    }
    Type[] arguments = Type.getArgumentTypes(method.descriptor);
    return argument < arguments.length && takes(arguments[argument]);
  }

  private boolean takes(Type given) {
    if (given.getSort() >= Type.ARRAY) {
      return type == Object.class || given.getDescriptor().equals(Type.getDescriptor(type));
    }
    return given.getSort() == Type.BOOLEAN
        ? type == Boolean.class
        : given.getSort() == Type.INT && type == Integer.class;
  }

  void load(MethodVisitor code, ClassScan owner, ClassScan.Member method) {
    if (argument >= 0) {
      loadArgument(code, method);
    } else if (argument == METHOD.argument) {
      code.visitLdcInsn(owner.name.replace('/', '.') + "#" + method.name);
    } else if (argument == SIGNATURE.argument) {
      code.visitLdcInsn(method.signature);
    } else if (argument == NOTHING.argument || (method.access & Opcodes.ACC_STATIC) != 0) {
      code.visitInsn(Opcodes.ACONST_NULL);
    } else {
      code.visitVarInsn(Opcodes.ALOAD, 0);
      if (field != null) {
        code.visitFieldInsn(Opcodes.GETFIELD, owner.name, field, owner.fieldTypes.get(field));
      } else if (this == STATE && owner.hasState) {
        code.visitInsn(Opcodes.DUP);
        code.visitFieldInsn(Opcodes.GETFIELD, owner.name, StateField.NAME, "Ljava/lang/Object;");
        BridgeCopy.call(
            code, "stateOr", "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;");
      }
    }
  }

  private void loadArgument(MethodVisitor code, ClassScan.Member method) {
    Type[] types = Type.getArgumentTypes(method.descriptor);
    int slot = (method.access & Opcodes.ACC_STATIC) == 0 ? 1 : 0;
    for (int i = 0; i < argument; i++) {
      slot += types[i].getSize();
    }
    Type given = types[argument];
    code.visitVarInsn(given.getOpcode(Opcodes.ILOAD), slot);
    if (given.getSort() < Type.ARRAY) {
      String box = given.getSort() == Type.BOOLEAN ? "java/lang/Boolean" : "java/lang/Integer";
      code.visitMethodInsn(
          Opcodes.INVOKESTATIC, box, "valueOf", "(" + given + ")L" + box + ";", false);
    }
  }
}
