package dev.txhound.log.field;

/** Something that went wrong inside the agent. */
public interface ProblemFields extends CommonFields {
  RecordType<ProblemFields> TYPE = new RecordType<>("problem");

  Field<ProblemFields, String> KIND = new Field<>("kind");
  Field<ProblemFields, String> MESSAGE = new Field<>("message");
}
