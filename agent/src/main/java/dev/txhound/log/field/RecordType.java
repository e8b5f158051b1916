package dev.txhound.log.field;

/**
 * The {@code type} of a line of the log.
 *
 * @param <R> the interface that declares its fields
 */
@SuppressWarnings("UnusedTypeParameter") // It is for the compiler to check.
public final class RecordType<R> {
  public final String name;

  RecordType(String name) {
    this.name = name;
  }
}
