package dev.txhound.instrument.probe.jdbc.connection;

import org.jspecify.annotations.Nullable;

/** What is known of one of a driver's objects. It is kept in the object's {@link StateField}. */
public class Note {
  public final PhysicalConnection physical;
  private final @Nullable Object owner;

  Note(@Nullable Object owner, PhysicalConnection physical) {
    this.owner = owner;
    this.physical = physical;
  }

  @Nullable Object owner() {
    return owner;
  }
}
