package dev.txhound.analysis.classfile;

import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.jar.asm.Type;

/** A call in a method's code. */
public final class Call {
  /** How its method is chosen. */
  public enum Dispatch {
    STATIC,
    /** A constructor, a private method or one of the superclass. */
    EXACT,
    VIRTUAL,
    /** No call: its first operand is from now on also its second, as an array is its items. */
    NONE
  }

  public final Dispatch dispatch;
  public final String owner;
  public final String name;
  public final String descriptor;

  /** The receiver, unless it is static, and the arguments. */
  public final List<Value> operands;

  public final Value result;
  public final int line;

  public Call(
      Dispatch dispatch,
      String owner,
      String name,
      String descriptor,
      List<Value> operands,
      int line) {
    this.dispatch = dispatch;
    this.owner = owner;
    this.name = name;
    this.descriptor = descriptor;
    this.operands = operands;
    this.line = line;
    this.result = new Value(Value.Source.RESULT, Type.getReturnType(descriptor).getClassName(), 0);
    result.call = this;
  }

  static List<String> parameterTypesOf(String descriptor) {
    List<String> names = new ArrayList<>();
    for (Type type : Type.getArgumentTypes(descriptor)) {
      names.add(type.getClassName());
    }
    return names;
  }

  /** Without the receiver's. */
  public List<String> parameterTypes() {
    return parameterTypesOf(descriptor);
  }

  /** One that nothing is known of, where a lambda's call has too few. */
  public Value operand(int index) {
    return index < operands.size() ? operands.get(index) : Value.unknown();
  }

  public int firstArgument() {
    return dispatch == Dispatch.STATIC ? 0 : 1;
  }

  /** For a lambda's: the same at this line, with more operands after the captured ones. */
  public Call completedBy(List<Value> more, int itsLine) {
    List<Value> all = new ArrayList<>(operands);
    all.addAll(more);
    return new Call(dispatch, owner, name, descriptor, all, itsLine);
  }
}
