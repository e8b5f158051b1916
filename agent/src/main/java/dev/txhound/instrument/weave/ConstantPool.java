package dev.txhound.instrument.weave;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Looks through a class file's constants without copying anything, since every class of the host
 * comes this way.
 */
final class ConstantPool {
  /** The bit for a name of JDBC's, or a getter of one. */
  static final int JDBC = 1;

  private static final int LONGEST_NAME = 100;
  private static final int COUNT_OFFSET = 8;
  private static final int UTF8 = 1;
  private static final int LONG = 5;
  private static final int DOUBLE = 6;

  /** The size of each kind of constant by its tag, from chapter 4.4 of the JVM specification. */
  private static final int[] SIZES = {
    0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3
  };

  /** A name that is sought beside JDBC's. */
  private static final class Sought {
    final String name;
    final int bit;
    final @Nullable Sought next;

    /** The first letters of this name and the next ones, as bits. */
    final long initials;

    Sought(String name, int bit, @Nullable Sought next) {
      this.name = name;
      this.bit = bit;
      this.next = next;
      this.initials = initial(name.charAt(0)) | (next == null ? 0 : next.initials);
    }
  }

  /** By the name's length. Replaced as a whole, since classes load while names are added. */
  private volatile @Nullable Sought[] sought = new Sought[LONGEST_NAME];

  private int lastBit = JDBC;

  /**
   * Returns the bit that stands for any of these names, each of four characters or more. One thread
   * calls this at a time.
   */
  int seek(List<String> names) {
    lastBit = Math.multiplyExact(lastBit, 2);
    @Nullable Sought[] more = sought.clone();
    for (String name : names) {
      more[name.length()] = new Sought(name, lastBit, more[name.length()]);
    }
    sought = more;
    return lastBit;
  }

  /** The bits of all that the class has. */
  int mentions(byte[] bytes) {
    @Nullable Sought[] byLength = sought;
    int found = 0;
    int offset = COUNT_OFFSET + 2;
    for (int left = unsignedShort(bytes, COUNT_OFFSET) - 1; left > 0; left--) {
      int tag = bytes[offset];
      if (tag == UTF8) {
        int start = offset + SIZES[UTF8];
        int length = unsignedShort(bytes, offset + 1);
        // These tests spare nearly every constant the others, and keep this loop small for the JIT.
        if (length > 3 && length < LONGEST_NAME) {
          Sought first = byLength[length];
          if ((length > 9
                  && (bytes[start + 6] == 'q'
                      || bytes[start + 7] == 'q'
                      || bytes[start + 9] == 'q'))
              || (first != null && (first.initials & initial(bytes[start])) != 0)) {
            found |= bitsOf(bytes, start, length, first);
          }
        }
        offset = start + length;
      } else {
        offset += SIZES[tag];
        left -= tag == LONG || tag == DOUBLE ? 1 : 0;
      }
    }
    return found;
  }

  private static long initial(int character) {
    return 1L << (character & 63);
  }

  private static int bitsOf(byte[] bytes, int start, int length, @Nullable Sought first) {
    int bits =
        length > 9
                && (has(bytes, start, "java/sql/")
                    || has(bytes, start, "javax/sql/")
                    || has(bytes, start, "()Ljava/sq"))
            ? JDBC
            : 0;
    for (Sought one = first; one != null; one = one.next) {
      bits |= has(bytes, start, one.name) ? one.bit : 0;
    }
    return bits;
  }

  private static boolean has(byte[] bytes, int start, String prefix) {
    for (int i = prefix.length() - 1; i >= 0; i--) {
      if (bytes[start + i] != prefix.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private static int unsignedShort(byte[] bytes, int offset) {
    return (bytes[offset] & 0xFF) << 8 | (bytes[offset + 1] & 0xFF);
  }
}
