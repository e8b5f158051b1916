package dev.txhound.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.stream.Stream;

/**
 * Makes a long input of a short one, so that work which grows faster than linearly shows as a hang.
 */
final class Pump {
  private static final int LENGTH = Integer.getInteger("pump", 200_000);

  private Pump() {}

  /** Repeats what stands between the first two tildes. Without them it changes nothing. */
  static String up(String text) {
    String[] parts = text.split("~", 3);
    return parts.length < 3 || parts[1].isEmpty()
        ? text
        : parts[0] + parts[1].repeat(LENGTH / parts[1].length()) + parts[2];
  }

  static String up(byte[] bytes) {
    return up(new String(bytes, UTF_8));
  }

  static Stream<byte[]> seeds(String... texts) {
    return Stream.of(texts).map(text -> text.getBytes(UTF_8));
  }
}
