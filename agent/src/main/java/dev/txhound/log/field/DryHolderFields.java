package dev.txhound.log.field;

/** Those of a dry pool's connections that are held alike. */
public interface DryHolderFields extends HolderFields {
  Field<DryHolderFields, Long> COUNT = new Field<>("count");
  Field<DryHolderFields, Long> OLDEST_MILLIS = new Field<>("oldestMillis");
}
