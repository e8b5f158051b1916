package dev.txhound.log;

/** A finding with its figures so far. */
public interface LiveFindingFields extends FindingFields {
  Field<LiveFindingFields, Long> LOST_MILLIS = new Field<>("lostMillis");
}
