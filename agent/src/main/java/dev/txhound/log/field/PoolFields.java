package dev.txhound.log.field;

import dev.txhound.log.LogRecord;
import java.util.List;

/** One span of time in one pool. */
public interface PoolFields extends CommonFields {
  RecordType<PoolFields> TYPE = new RecordType<>("pool");

  Field<PoolFields, String> POOL = new Field<>("pool");
  Field<PoolFields, Integer> SIZE = new Field<>("size");
  Field<PoolFields, String> DATABASE = new Field<>("database");
  Field<PoolFields, Long> SPAN_MILLIS = new Field<>("spanMillis");
  Field<PoolFields, Long> BUSY_NANOS = new Field<>("busyNanos");
  Field<PoolFields, Long> MAX_IN_USE = new Field<>("maxInUse");
  Field<PoolFields, Long> MAX_WAITING = new Field<>("maxWaiting");
  Field<PoolFields, Long> DRY_MILLIS = new Field<>("dryMillis");
  Field<PoolFields, Long> BORROWS = new Field<>("borrows");
  Field<PoolFields, Long> TIMEOUTS = new Field<>("timeouts");
  Field<PoolFields, Long> BORROW_NANOS = new Field<>("borrowNanos");
  Field<PoolFields, Long> MAX_BORROW_NANOS = new Field<>("maxBorrowNanos");
  Field<PoolFields, List<LogRecord<BorrowFields>>> SITES = new Field<>("sites");
  Field<PoolFields, List<LogRecord<BorrowFields>>> NOT_GIVEN_BACK = new Field<>("notGivenBack");
}
