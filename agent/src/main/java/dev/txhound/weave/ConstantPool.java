package dev.txhound.weave;

import java.util.List;

/**
 * Looks through a class file's constants without copying anything, since every class of the host
 * comes this way.
 */
final class ConstantPool {
  private static final int COUNT_OFFSET = 8;
  private static final int UTF8 = 1;
  private static final int LONG = 5;
  private static final int DOUBLE = 6;

  /** The size of each kind of constant by its tag, from chapter 4.4 of the JVM specification. */
  private static final int[] SIZES = {
    0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3
  };

  private final String[] otherNames;

  /** Takes the names of the types and methods that are sought beside JDBC's. */
  ConstantPool(List<String> otherNames) {
    this.otherNames = otherNames.toArray(new String[0]);
  }

  /** Whether it has one of those names or of JDBC's, or has a getter of one of JDBC's. */
  boolean mentionsSought(byte[] bytes) {
    int offset = COUNT_OFFSET + 2;
    for (int left = unsignedShort(bytes, COUNT_OFFSET) - 1; left > 0; left--) {
      int tag = bytes[offset];
      if (tag == UTF8) {
        int start = offset + SIZES[UTF8];
        int length = unsignedShort(bytes, offset + 1);
        if (isOfJdbc(bytes, start, length) || isOtherName(bytes, start, length)) {
          return true;
        }
        offset = start + length;
      } else {
        offset += SIZES[tag];
        left -= tag == LONG || tag == DOUBLE ? 1 : 0;
      }
    }
    return false;
  }

  private static boolean isOfJdbc(byte[] bytes, int start, int length) {
    // The first test spares nearly every constant the others.
    return length > 9
        && (bytes[start + 6] == 'q' || bytes[start + 7] == 'q' || bytes[start + 9] == 'q')
        && (has(bytes, start, "java/sql/")
            || has(bytes, start, "javax/sql/")
            || has(bytes, start, "()Ljava/sq"));
  }

  private boolean isOtherName(byte[] bytes, int start, int length) {
    for (String name : otherNames) {
      if (name.length() == length && has(bytes, start, name)) {
        return true;
      }
    }
    return false;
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
