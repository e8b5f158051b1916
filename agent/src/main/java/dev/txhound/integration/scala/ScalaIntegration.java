package dev.txhound.integration.scala;

import dev.txhound.integration.Integration;
import dev.txhound.library.Library;

/** Scala. */
public final class ScalaIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.closures(".+\\$\\$anon.*");
    library.methods("(.+#)\\$anonfun\\$new\\$.*", "$1<init>");
    library.methods("(.+#)\\$anonfun\\$([^$]+)\\$.*", "$1$2");
  }
}
