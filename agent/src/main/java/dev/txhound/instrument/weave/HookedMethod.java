package dev.txhound.instrument.weave;

import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * Calls a hook on entry to a method, keeps its answer in a new local variable, and hands that back
 * on every way out. A constructor gets one call only: at its end if the hook is given the object.
 */
final class HookedMethod extends MethodVisitor {
  private final ClassScan owner;
  private final ClassScan.Member method;
  private final HookPoint<?, ?> point;
  private final int answerSlot;
  private final boolean hooksExits;
  private final Label body = new Label();

  HookedMethod(
      MethodVisitor next,
      ClassScan owner,
      ClassScan.Member method,
      HookPoint<?, ?> point,
      int answerSlot) {
    super(Opcodes.ASM9, next);
    this.owner = owner;
    this.method = method;
    this.point = point;
    this.answerSlot = answerSlot;
    this.hooksExits = !method.name.equals("<init>") && !point.isAtEnd;
  }

  @Override
  public void visitCode() {
    super.visitCode();
    if (method.firstLine > 0) {
      // A stack that is taken in the hook then has a line for this frame too.
      Label entry = new Label();
      super.visitLabel(entry);
      super.visitLineNumber(method.firstLine, entry);
    }
    if (callsAtEnd()) {
      super.visitInsn(Opcodes.ACONST_NULL);
    } else {
      callHook();
    }
    super.visitVarInsn(Opcodes.ASTORE, answerSlot);
    super.visitLabel(body);
  }

  private boolean callsAtEnd() {
    return point.isAtEnd || (!hooksExits && point.subject == Operand.THIS);
  }

  private void callHook() {
    point.subject.load(mv, owner, method);
    point.detail.load(mv, owner, method);
    BridgeCopy.callEnter(mv, point);
  }

  @Override
  public void visitFrame(
      int type, int localCount, Object[] locals, int stackCount, Object[] stack) {
    List<Object> extended = new ArrayList<>();
    int slots = 0;
    for (int i = 0; i < localCount; i++) {
      extended.add(locals[i]);
      slots += Opcodes.LONG.equals(locals[i]) || Opcodes.DOUBLE.equals(locals[i]) ? 2 : 1;
    }
    for (; slots < answerSlot; slots++) {
      extended.add(Opcodes.TOP);
    }
    extended.add("java/lang/Object");
    super.visitFrame(type, extended.size(), extended.toArray(), stackCount, stack);
  }

  @Override
  public void visitInsn(int opcode) {
    boolean returns = opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN;
    if (returns && point.isAtEnd) {
      loadResult(opcode);
      callHookWithDetailOnStack();
    } else if (returns && hooksExits) {
      super.visitInsn(opcode == Opcodes.ARETURN ? Opcodes.DUP : Opcodes.ACONST_NULL);
      super.visitVarInsn(Opcodes.ALOAD, answerSlot);
      BridgeCopy.call(mv, "returned", "(Ljava/lang/Object;Ljava/lang/Object;)V");
    } else if (opcode == Opcodes.RETURN && callsAtEnd()) {
      callHook();
      super.visitInsn(Opcodes.POP);
    }
    super.visitInsn(opcode);
  }

  private void callHookWithDetailOnStack() {
    point.subject.load(mv, owner, method);
    super.visitInsn(Opcodes.SWAP);
    BridgeCopy.callEnter(mv, point);
    super.visitInsn(Opcodes.POP);
  }

  private void loadResult(int returnOpcode) {
    if (returnOpcode == Opcodes.ARETURN) {
      super.visitInsn(Opcodes.DUP);
      return;
    }
    if (returnOpcode == Opcodes.IRETURN) {
      super.visitInsn(Opcodes.DUP);
      super.visitInsn(Opcodes.I2L);
    } else {
      super.visitInsn(returnOpcode == Opcodes.LRETURN ? Opcodes.DUP2 : Opcodes.LCONST_1);
    }
    BridgeCopy.call(mv, "unlessZero", "(J)Ljava/lang/Object;");
  }

  @Override
  public void visitMaxs(int stackSlots, int localSlots) {
    if (hooksExits || point.isAtEnd) { // Added last, so that the method's own handlers come first.
      Label handler = new Label();
      super.visitTryCatchBlock(body, handler, handler, null);
      super.visitLabel(handler);
      if (owner.hasFrames) {
        Object[] locals = point.isAtEnd ? new Object[] {owner.name} : new Object[0];
        visitFrame(Opcodes.F_NEW, locals.length, locals, 1, new Object[] {"java/lang/Throwable"});
      }
      super.visitInsn(Opcodes.DUP);
      if (point.isAtEnd) {
        callHookWithDetailOnStack();
      } else {
        super.visitVarInsn(Opcodes.ALOAD, answerSlot);
        BridgeCopy.call(mv, "threw", "(Ljava/lang/Throwable;Ljava/lang/Object;)V");
      }
      super.visitInsn(Opcodes.ATHROW);
    }
    super.visitMaxs(stackSlots + 3, Math.max(localSlots, answerSlot + 1));
  }
}
