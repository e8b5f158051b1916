package dev.txhound.log.field;

/** The connections of one borrowing line that came back within a span. */
public interface BorrowFields {
  Field<BorrowFields, String> SITE = new Field<>("site");
  Field<BorrowFields, Long> COUNT = new Field<>("count");
  Field<BorrowFields, Long> HELD_NANOS = new Field<>("heldNanos");
  Field<BorrowFields, Long> DB_NANOS = new Field<>("dbNanos");
  Field<BorrowFields, Long> IO_NANOS = new Field<>("ioNanos");
}
