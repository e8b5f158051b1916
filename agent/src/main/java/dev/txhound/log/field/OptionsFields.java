package dev.txhound.log.field;

import java.util.List;

/** The options that decide what is a violation. A list is named after its option. */
public interface OptionsFields extends CommonFields {
  RecordType<OptionsFields> TYPE = new RecordType<>("options");

  Field<OptionsFields, List<String>> ALLOW = new Field<>("allow");
  Field<OptionsFields, List<String>> ALLOW_MATCHED = new Field<>("allowMatched");
  Field<OptionsFields, List<String>> IO = new Field<>("io");
  Field<OptionsFields, List<String>> IO_MATCHED = new Field<>("ioMatched");
  Field<OptionsFields, List<String>> WARNINGS = new Field<>("warnings");
  Field<OptionsFields, List<String>> IGNORE = new Field<>("ignore");
}
