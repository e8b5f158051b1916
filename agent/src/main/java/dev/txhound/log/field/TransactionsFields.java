package dev.txhound.log.field;

import java.util.List;

/** The transactions of one site that ended since its last record. */
public interface TransactionsFields extends CommonFields {
  RecordType<TransactionsFields> TYPE = new RecordType<>("transactions");

  Field<TransactionsFields, String> SITE = new Field<>("site");
  Field<TransactionsFields, Long> COUNT = new Field<>("count");
  Field<TransactionsFields, Long> COMMITS = new Field<>("commits");
  Field<TransactionsFields, Long> ROLLBACKS = new Field<>("rollbacks");
  Field<TransactionsFields, Long> HOLD_NANOS = new Field<>("holdNanos");
  Field<TransactionsFields, Long> MAX_HOLD_NANOS = new Field<>("maxHoldNanos");
  Field<TransactionsFields, Long> DB_NANOS = new Field<>("dbNanos");
  Field<TransactionsFields, Long> IO_NANOS = new Field<>("ioNanos");
  Field<TransactionsFields, List<Long>> BUCKET_MICROS = new Field<>("bucketMicros");
  Field<TransactionsFields, List<Long>> BUCKET_COUNTS = new Field<>("bucketCounts");
}
