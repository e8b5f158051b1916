package dev.txhound.log.field;

/** The orderly end of a log. */
public interface EndFields extends CommonFields {
  RecordType<EndFields> TYPE = new RecordType<>("end");
}
