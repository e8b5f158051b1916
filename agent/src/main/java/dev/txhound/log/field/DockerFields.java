package dev.txhound.log.field;

/** The object in which Docker keeps each line that a container prints. */
public interface DockerFields {
  Field<DockerFields, String> LOG = new Field<>("log");
  Field<DockerFields, String> STREAM = new Field<>("stream");
}
