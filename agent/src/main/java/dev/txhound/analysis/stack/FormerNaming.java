package dev.txhound.analysis.stack;

import dev.txhound.support.library.GeneratedNames;

/**
 * The names that the first baselines were written with, which left some generated code as it was.
 * This is part of that file format, and so never changes.
 */
final class FormerNaming {

  private FormerNaming() {}

  static Naming make() {
    GeneratedNames names = new GeneratedNames();
    names.proxies(
        "(?>(.+?)(?:\\$Proxy\\$_|_Subclass|_ClientProxy)?\\$\\$)(?!inlined|anon).*", "$1");
    names.proxies(
        "(.+?)(?:\\$(?:HibernateProxy|MockitoMock\\$|ByteBuddy\\$|Proxy\\$)|_Subclass|_ClientProxy).*",
        "$1");
    names.closures(".+");
    names.methods("(.+#)(?:\\$anonfun\\$([^$]+)\\$|(.+?)\\$lambda).*", "$1$2$3");
    names.methods("(.+#)new", "$1<init>");
    return new Naming(names, false, null);
  }
}
