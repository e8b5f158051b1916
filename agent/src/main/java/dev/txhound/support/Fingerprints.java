package dev.txhound.support;

/** A set of identity hashes, at five or six bytes each. */
public final class Fingerprints {
  private static final int LEAST_SLOTS = 16;
  private static final int FREE = 0;

  private int[] slots = new int[LEAST_SLOTS];
  private int size;

  public static int of(Object thing) {
    return System.identityHashCode(thing) | Integer.MIN_VALUE;
  }

  public synchronized boolean contains(int print) {
    return slots[find(slots, print)] == print;
  }

  public synchronized void add(int print) {
    if (size >= slots.length / 6 * 5) {
      resize(slots.length / 4 * 5);
    }
    int slot = find(slots, print);
    size += slots[slot] == FREE ? 1 : 0;
    slots[slot] = print;
  }

  public synchronized void remove(int print) {
    int slot = find(slots, print);
    if (slots[slot] == FREE) {
      return;
    }
    slots[slot] = FREE;
    size--;
    // A search stops at a gap, so those behind this one are placed again.
    for (slot = (slot + 1) % slots.length; slots[slot] != FREE; slot = (slot + 1) % slots.length) {
      int moved = slots[slot];
      slots[slot] = FREE;
      slots[find(slots, moved)] = moved;
    }
    if (slots.length > 8 * Math.max(size, LEAST_SLOTS)) {
      resize(slots.length / 4);
    }
  }

  private void resize(int length) {
    int[] resized = new int[length];
    for (int print : slots) {
      resized[find(resized, print)] = print;
    }
    slots = resized;
  }

  /** Its slot, or the free one that it would take. */
  private static int find(int[] slots, int print) {
    int slot = (print & Integer.MAX_VALUE) % slots.length;
    while (slots[slot] != FREE && slots[slot] != print) {
      slot = (slot + 1) % slots.length;
    }
    return slot;
  }
}
