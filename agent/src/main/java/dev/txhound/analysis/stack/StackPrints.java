package dev.txhound.analysis.stack;

import dev.txhound.support.KeyedTable;
import dev.txhound.support.reflect.FieldReader;
import org.jspecify.annotations.Nullable;

/**
 * Gives each stack a number, at a tenth of the cost of a walk. It is a hash of what the JVM notes
 * in an exception: the class, the method and the instruction of every frame.
 */
final class StackPrints {
  private static final FieldReader BACKTRACE = new FieldReader("backtrace");
  private static final FieldReader DEPTH = new FieldReader("depth");

  /** Of a stack that the JVM is known to note whole. It cuts deep ones short, as it is told to. */
  private volatile int provenDepth;

  private volatile boolean works;

  /** Zero where there is none. */
  long ofCaller() {
    if (!works) {
      return 0;
    }
    Throwable noted = new Throwable();
    return depthOf(noted) < provenDepth ? hashOf(noted) : 0;
  }

  /** Tries it out on a thread of the agent's, whose stack has room. */
  void prove(int depth) {
    if (provenDepth > 0) {
      return;
    }
    long[] ofOneLine = new long[2];
    for (int i = 0; i < ofOneLine.length; i++) {
      ofOneLine[i] = hashOf(noteBeneath(1));
    }
    long ofAnother = hashOf(noteBeneath(1));
    provenDepth = Math.max(1, depthOf(noteBeneath(depth)));
    works = ofOneLine[0] == ofOneLine[1] && ofOneLine[0] != ofAnother;
  }

  private static Throwable noteBeneath(int frames) {
    return frames == 0 ? new Throwable() : noteBeneath(frames - 1);
  }

  private static int depthOf(Throwable noted) {
    Object depth = DEPTH.read(noted);
    return depth instanceof Integer ? (Integer) depth : Integer.MAX_VALUE;
  }

  private static long hashOf(Throwable noted) {
    return hashOf(BACKTRACE.read(noted), 1);
  }

  /** The frames come in chunks: arrays of methods, instructions and classes, and the next chunk. */
  private static long hashOf(@Nullable Object part, long before) {
    long hash = before;
    if (part instanceof short[]) {
      for (short method : (short[]) part) {
        hash = KeyedTable.mix(hash, method);
      }
    } else if (part instanceof int[]) {
      for (int instruction : (int[]) part) {
        hash = KeyedTable.mix(hash, instruction);
      }
    } else if (part instanceof Object[]) {
      for (Object inner : (Object[]) part) {
        if (inner instanceof Class) {
          hash = KeyedTable.mix(hash, System.identityHashCode(inner));
        } else if (inner != null) {
          hash = hashOf(inner, hash);
        }
      }
    }
    return hash;
  }
}
