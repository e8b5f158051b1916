package dev.txhound.log.field;

import dev.txhound.log.LogRecord;
import java.util.List;

/** One look at a running JVM, for {@code top}. It never goes into the log. */
public interface StatusFields {
  Field<StatusFields, Long> PID = new Field<>("pid");
  Field<StatusFields, String> VERSION = new Field<>("version");
  Field<StatusFields, String> MODE = new Field<>("mode");
  Field<StatusFields, Long> TIME = new Field<>("time");
  Field<StatusFields, List<LogRecord<LivePoolFields>>> POOLS = new Field<>("pools");
  Field<StatusFields, Integer> OPEN = new Field<>("open");
  Field<StatusFields, List<LogRecord<LiveHolderFields>>> TRANSACTIONS = new Field<>("transactions");
  Field<StatusFields, List<LogRecord<LiveFindingFields>>> FINDINGS = new Field<>("findings");
  Field<StatusFields, List<String>> PROBLEMS = new Field<>("problems");
}
