package dev.txhound.log.field;

/** What any line of the log may have. The writer adds these. */
public interface CommonFields {
  Field<CommonFields, Integer> FORMAT = new Field<>("format");
  Field<CommonFields, String> JVM = new Field<>("jvm");
  Field<CommonFields, Long> SEQ = new Field<>("seq");
  Field<CommonFields, Long> TIME = new Field<>("time");
  Field<CommonFields, String> SERVICE = new Field<>("service");
  Field<CommonFields, String> HOST = new Field<>("host");
}
