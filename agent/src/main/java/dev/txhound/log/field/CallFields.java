package dev.txhound.log.field;

import java.util.List;

/** One chain of methods by which a finding comes about. */
public interface CallFields {
  Field<CallFields, String> ENTRY = new Field<>("entry");
  Field<CallFields, String> FORMER_ENTRY = new Field<>("formerEntry");
  Field<CallFields, List<String>> LINES = new Field<>("lines");
}
