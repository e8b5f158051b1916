package dev.txhound.log.field;

/**
 * The key of one value in a record.
 *
 * @param <R> the interface that declares it; records of that and of its subtypes may have it
 * @param <V> what may be written to it
 */
@SuppressWarnings("UnusedTypeParameter") // They are for the compiler to check.
public final class Field<R, V> {
  public final String name;

  Field(String name) {
    this.name = name;
  }
}
