package dev.txhound.analysis.classfile;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * Reads a method's code once, from top to bottom, and follows each object over the operand stack
 * and through the local variables. A long or a double takes two places, as in the JVM.
 */
final class BodyReader extends MethodVisitor {
  /** By opcode, the places that an instruction without operands takes off the stack. */
  private static final String TAKEN =
      "0000000000000000"
          + "0".repeat(30)
          + "22222222"
          + "0".repeat(25)
          + "34343333"
          + "120000000"
          + "24242424242424242424"
          + "1212"
          + "232323"
          + "242424"
          + "0"
          + "111222111222111"
          + "42244"
          + "0".repeat(19)
          + "121210"
          + "0".repeat(12)
          + "110011";

  /** The same for those that it puts there. */
  private static final String GIVEN =
      "0111111112211122"
          + "0".repeat(30)
          + "12121111"
          + "0".repeat(25)
          + "00000000"
          + "000000000"
          + "12121212121212121212"
          + "1212"
          + "121212"
          + "121212"
          + "0"
          + "212112122121111"
          + "11111"
          + "0".repeat(19)
          + "000000"
          + "0".repeat(12)
          + "100000";

  private final MethodInfo method;
  private final Body body = new Body();
  private final Map<Integer, Value> locals = new HashMap<>();
  private final Map<Label, List<Value>> stacksAtTargets = new HashMap<>();
  private List<Value> stack = new ArrayList<>();
  private boolean fallsThrough = true;
  private int line;

  BodyReader(MethodInfo method) {
    super(Opcodes.ASM9);
    this.method = method;
    int slot = 0;
    if (!method.isStatic()) {
      locals.put(slot++, new Value(Value.Source.SELF, method.owner.name, 0));
    }
    int index = slot;
    for (Type type : Type.getArgumentTypes(method.descriptor)) {
      locals.put(slot, new Value(Value.Source.PARAMETER, type.getClassName(), index++));
      slot += type.getSize();
    }
  }

  private Value pop() {
    return stack.isEmpty() ? Value.unknown() : stack.remove(stack.size() - 1);
  }

  /** Returns the deepest. */
  private Value pop(int places) {
    for (int i = 1; i < places; i++) {
      pop();
    }
    return places == 0 ? Value.unknown() : pop();
  }

  private void push(Value value, int places) {
    for (int i = 0; i < places; i++) {
      stack.add(value);
    }
  }

  private void replace(int taken, int given) {
    pop(taken);
    push(Value.unknown(), given);
  }

  private void flow(Value from, Value into) {
    body.calls.add(new Call(Call.Dispatch.NONE, "", "", "()V", List.of(into, from), line));
  }

  @Override
  public void visitLineNumber(int number, Label start) {
    line = number;
    body.firstLine = body.firstLine == 0 ? number : body.firstLine;
  }

  @Override
  public void visitInsn(int opcode) {
    if (opcode >= Opcodes.DUP && opcode <= Opcodes.DUP2_X2) {
      int copied = opcode < Opcodes.DUP2 ? 1 : 2;
      int depth = copied + (opcode - Opcodes.DUP) % 3;
      if (depth <= stack.size()) {
        stack.addAll(
            stack.size() - depth, List.copyOf(stack.subList(stack.size() - copied, stack.size())));
      }
    } else if (opcode == Opcodes.SWAP) {
      stack.addAll(List.of(pop(), pop()));
    } else if (opcode == Opcodes.AALOAD) {
      push(pop(2), 1);
    } else if (opcode == Opcodes.AASTORE) {
      flow(pop(), pop(2));
    } else if (opcode == Opcodes.ARETURN) {
      body.returned.add(pop());
    } else {
      replace(TAKEN.charAt(opcode) - '0', GIVEN.charAt(opcode) - '0');
    }
    fallsThrough &=
        opcode != Opcodes.ATHROW && (opcode < Opcodes.IRETURN || opcode > Opcodes.RETURN);
  }

  @Override
  public void visitIntInsn(int opcode, int operand) {
    replace(opcode == Opcodes.NEWARRAY ? 1 : 0, 1);
  }

  @Override
  public void visitLdcInsn(Object constant) {
    replace(0, constant instanceof Long || constant instanceof Double ? 2 : 1);
  }

  @Override
  public void visitVarInsn(int opcode, int slot) {
    boolean isWide =
        opcode == Opcodes.LLOAD
            || opcode == Opcodes.DLOAD
            || opcode == Opcodes.LSTORE
            || opcode == Opcodes.DSTORE;
    if (opcode <= Opcodes.ALOAD) {
      push(locals.getOrDefault(slot, Value.unknown()), isWide ? 2 : 1);
    } else if (opcode <= Opcodes.ASTORE) {
      locals.put(slot, pop(isWide ? 2 : 1));
    }
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    if (opcode == Opcodes.NEW) {
      push(new Value(Value.Source.NEW, ClassFile.dotted(type), 0), 1);
    } else if (opcode != Opcodes.CHECKCAST) {
      replace(1, 1);
    }
  }

  @Override
  public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
    replace(dimensions, 1);
  }

  @Override
  public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
    Type type = Type.getType(descriptor);
    if (opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC) {
      pop(type.getSize() + (opcode == Opcodes.PUTFIELD ? 1 : 0));
      return;
    }
    pop(opcode == Opcodes.GETFIELD ? 1 : 0);
    // Some compilers keep a lambda that captures nothing in a field of its own class.
    boolean isOnlyOne = name.equals("INSTANCE") && descriptor.equals("L" + owner + ";");
    Value.Source source =
        name.startsWith("this$")
            ? Value.Source.SELF
            : isOnlyOne ? Value.Source.NEW : Value.Source.UNKNOWN;
    push(new Value(source, type.getClassName(), 0), type.getSize());
  }

  private List<Value> popOperands(String descriptor, boolean hasReceiver) {
    List<Value> operands = new ArrayList<>();
    Type[] arguments = Type.getArgumentTypes(descriptor);
    for (int i = arguments.length - 1; i >= 0; i--) {
      operands.add(pop(arguments[i].getSize()));
    }
    if (hasReceiver) {
      operands.add(pop());
    }
    Collections.reverse(operands);
    return operands;
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean onInterface) {
    Call.Dispatch dispatch =
        opcode == Opcodes.INVOKESTATIC
            ? Call.Dispatch.STATIC
            : opcode == Opcodes.INVOKESPECIAL ? Call.Dispatch.EXACT : Call.Dispatch.VIRTUAL;
    List<Value> operands = popOperands(descriptor, opcode != Opcodes.INVOKESTATIC);
    Call call = new Call(dispatch, ClassFile.dotted(owner), name, descriptor, operands, line);
    body.calls.add(call);
    push(call.result, Type.getReturnType(descriptor).getSize());
  }

  @Override
  public void visitInvokeDynamicInsn(
      String name, String descriptor, Handle bootstrap, Object... constants) {
    List<Value> captured = popOperands(descriptor, false);
    Type made = Type.getReturnType(descriptor);
    if (!bootstrap.getOwner().equals("java/lang/invoke/LambdaMetafactory")) {
      replace(0, made.getSize());
      return;
    }
    Handle target = (Handle) constants[1];
    Call.Dispatch dispatch = Call.Dispatch.EXACT;
    if (target.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
      captured.add(0, new Value(Value.Source.NEW, ClassFile.dotted(target.getOwner()), 0));
    } else if (target.getTag() != Opcodes.H_INVOKESPECIAL) {
      dispatch =
          target.getTag() == Opcodes.H_INVOKESTATIC ? Call.Dispatch.STATIC : Call.Dispatch.VIRTUAL;
    }
    Value lambda = new Value(Value.Source.LAMBDA, made.getClassName(), 0);
    lambda.call =
        new Call(
            dispatch,
            ClassFile.dotted(target.getOwner()),
            target.getName(),
            target.getDesc(),
            captured,
            line);
    body.lambdas.add(lambda);
    push(lambda, 1);
  }

  @Override
  public void visitJumpInsn(int opcode, Label target) {
    boolean compares = opcode >= Opcodes.IF_ICMPEQ && opcode <= Opcodes.IF_ACMPNE;
    pop(opcode == Opcodes.GOTO || opcode == Opcodes.JSR ? 0 : compares ? 2 : 1);
    jumpTo(target);
    fallsThrough &= opcode != Opcodes.GOTO;
  }

  @Override
  public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... cases) {
    pop();
    jumpTo(otherwise);
    for (Label target : cases) {
      jumpTo(target);
    }
    fallsThrough = false;
  }

  @Override
  public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] cases) {
    visitTableSwitchInsn(0, 0, otherwise, cases);
  }

  @Override
  public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
    stacksAtTargets.put(handler, new ArrayList<>(List.of(Value.unknown())));
  }

  private void jumpTo(Label target) {
    stacksAtTargets.merge(target, new ArrayList<>(stack), this::join);
  }

  @Override
  public void visitLabel(Label label) {
    List<Value> arriving = stacksAtTargets.remove(label);
    if (arriving != null) {
      stack = fallsThrough ? join(arriving, stack) : arriving;
    }
    fallsThrough = true;
  }

  /** Where two branches meet, a place that they differ in is both of their values. */
  private List<Value> join(List<Value> one, List<Value> other) {
    for (int i = 0; i < Math.min(one.size(), other.size()); i++) {
      if (one.get(i) != other.get(i)) {
        Value both = Value.unknown();
        flow(one.get(i), both);
        flow(other.get(i), both);
        one.set(i, both);
      }
    }
    return one;
  }

  @Override
  public void visitEnd() {
    method.body = body;
  }
}
