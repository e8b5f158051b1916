package dev.txhound.it.support;

import java.io.Serializable;

/** A program for a JVM of its own. It is serialized there, with the values that it captures. */
@FunctionalInterface
public interface Scenario extends Serializable {
  void run() throws Exception;
}
