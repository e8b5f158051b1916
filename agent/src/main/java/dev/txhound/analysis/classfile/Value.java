package dev.txhound.analysis.classfile;

import org.jspecify.annotations.Nullable;

/** An object that a method has, and where it came from. */
public final class Value {
  /** Where it came from. */
  public enum Source {
    /** The receiver, or the object that an inner class is part of. */
    SELF,
    PARAMETER,
    LAMBDA,
    /** Its class is known exactly. */
    NEW,
    RESULT,
    UNKNOWN
  }

  public final Source source;

  /** Its class, or for a lambda the interface. Empty if unknown. */
  public final String type;

  /** Of a parameter, counted with the receiver. */
  public final int index;

  /** What returned it. For a lambda, the call that runs it, with only the captured operands. */
  public @Nullable Call call;

  Value(Source source, String type, int index) {
    this.source = source;
    this.type = type;
    this.index = index;
  }

  public static Value unknown() {
    return new Value(Source.UNKNOWN, "", 0);
  }
}
