package dev.txhound.support;

import java.util.List;

/**
 * A field that is added to a class of the JDK's, where a map would take longer than the work that
 * it follows. The JVM allows that only as the class loads, so there is none in one that is older
 * than the agent.
 */
public final class AddedField {
  public static final AddedField TAG_OF_STAGE = new AddedField("ForkJoinTask", "txhound$tag");

  public static final List<AddedField> ALL = List.of(TAG_OF_STAGE);

  /** By its internal name. */
  public final String owner;

  public final String name;

  /** Set as the class loads, and so before any thread has an object of it. */
  private boolean isAdded;

  private AddedField(String owner, String name) {
    this.owner = "java/util/concurrent/" + owner;
    this.name = name;
  }

  public boolean isAdded() {
    return isAdded;
  }

  public void wasAdded() {
    isAdded = true;
  }
}
