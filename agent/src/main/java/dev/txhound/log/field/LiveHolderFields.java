package dev.txhound.log.field;

import java.util.List;

/** One transaction or borrowed connection that is open right now. */
public interface LiveHolderFields extends HolderFields {
  Field<LiveHolderFields, String> HOLDING = new Field<>("holding");
  Field<LiveHolderFields, Long> AGE_MILLIS = new Field<>("ageMillis");
  Field<LiveHolderFields, String> POOL = new Field<>("pool");
  Field<LiveHolderFields, Integer> BACKEND_PID = new Field<>("backendPid");
  Field<LiveHolderFields, List<String>> SQL = new Field<>("sql");
}
