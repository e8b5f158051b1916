package dev.txhound.log.field;

/** That other JVMs' logs were deleted to make room. */
public interface DeletedFields extends CommonFields {
  RecordType<DeletedFields> TYPE = new RecordType<>("deleted");

  Field<DeletedFields, Long> UNTIL = new Field<>("until");
}
