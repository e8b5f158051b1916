package dev.txhound.log.field;

/** The statements that one cause stopped at one site. */
public interface CancellationsFields extends CommonFields {
  RecordType<CancellationsFields> TYPE = new RecordType<>("cancellations");

  Field<CancellationsFields, String> CAUSE = new Field<>("cause");
  Field<CancellationsFields, String> SQL = new Field<>("sql");
  Field<CancellationsFields, String> SITE = new Field<>("site");
  Field<CancellationsFields, Long> COUNT = new Field<>("count");
}
