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

  /**
   * One for each place in a chunk, of which HotSpot has 32. No term of a sum waits for the last.
   */
  private static final long[] WEIGHTS = new long[256];

  static {
    for (int i = 0; i < WEIGHTS.length; i++) {
      WEIGHTS[i] = KeyedTable.mix(KeyedTable.mix(i, 1), i) | 1;
    }
  }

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
    return hashOf(BACKTRACE.read(noted));
  }

  /** The frames come in chunks: arrays of methods, instructions and classes, and the next chunk. */
  private static long hashOf(@Nullable Object part) {
    long sum = 0;
    if (part instanceof short[]) {
      short[] methods = (short[]) part;
      for (int i = 0; i < methods.length; i++) {
        sum += WEIGHTS[i] * methods[i];
      }
    } else if (part instanceof int[]) {
      int[] instructions = (int[]) part;
      for (int i = 0; i < instructions.length; i++) {
        sum += WEIGHTS[i] * instructions[i];
      }
    } else if (part instanceof Object[]) {
      Object[] parts = (Object[]) part;
      for (int i = 0; i < parts.length; i++) {
        Object inner = parts[i];
        if (inner != null) {
          sum +=
              WEIGHTS[i]
                  * (inner instanceof Class ? System.identityHashCode(inner) : hashOf(inner));
        }
      }
    }
    return KeyedTable.mix(sum, 1);
  }
}
