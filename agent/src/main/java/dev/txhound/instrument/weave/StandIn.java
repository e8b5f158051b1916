package dev.txhound.instrument.weave;

import java.util.List;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * A method that cannot be woven, as it is native or anybody's. Its callers call the bridge instead.
 */
public enum StandIn {
  RUN("java/lang/Runnable", "run", "()V", "run", "(Ljava/lang/Runnable;I)V"),
  SLEEP("java/lang/Thread", "sleep", "(J)V", "sleep", "(JI)V"),
  WAIT(null, "wait", "()V", "await", "(Ljava/lang/Object;I)V"),
  TIMED_WAIT(null, "wait", "(J)V", "await", "(Ljava/lang/Object;JI)V"),
  NOTIFY(null, "notify", "()V", "wakeOne", "(Ljava/lang/Object;I)V"),
  NOTIFY_ALL(null, "notifyAll", "()V", "wakeAll", "(Ljava/lang/Object;I)V");

  /** The names of those that any class may call. */
  static final List<String> NATIVE_NAMES = List.of("sleep", "wait", "notify", "notifyAll");

  /** Null for a final method of every object. */
  private final @Nullable String type;

  private final String method;
  private final String descriptor;
  final String bridgeMethod;
  final String bridgeDescriptor;

  StandIn(
      @Nullable String type,
      String method,
      String descriptor,
      String bridgeMethod,
      String bridgeDescriptor) {
    this.type = type;
    this.method = method;
    this.descriptor = descriptor;
    this.bridgeMethod = bridgeMethod;
    this.bridgeDescriptor = bridgeDescriptor;
  }

  boolean replaces(int opcode, String owner, String name, String calledDescriptor) {
    return method.equals(name)
        && descriptor.equals(calledDescriptor)
        && opcode != Opcodes.INVOKESPECIAL
        && (type == null ? opcode != Opcodes.INVOKESTATIC : type.equals(owner));
  }
}
