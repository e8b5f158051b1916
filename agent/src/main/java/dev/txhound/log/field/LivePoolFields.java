package dev.txhound.log.field;

/** A pool as it is right now. */
public interface LivePoolFields {
  Field<LivePoolFields, String> NAME = new Field<>("name");
  Field<LivePoolFields, Integer> SIZE = new Field<>("size");
  Field<LivePoolFields, Integer> IN_USE = new Field<>("inUse");
  Field<LivePoolFields, Integer> WAITING = new Field<>("waiting");
  Field<LivePoolFields, Boolean> DRY = new Field<>("dry");
  Field<LivePoolFields, Long> BORROWS = new Field<>("borrows");
  Field<LivePoolFields, Long> TIMEOUTS = new Field<>("timeouts");
}
