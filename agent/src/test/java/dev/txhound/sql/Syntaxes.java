package dev.txhound.sql;

import dev.txhound.integration.h2.H2Dialect;
import dev.txhound.integration.postgres.PostgresDialect;

/** Each syntax that a driver is given. */
public enum Syntaxes {
  POSTGRESQL(PostgresDialect.SYNTAX),
  H2(H2Dialect.SYNTAX),
  STANDARD(Syntax.STANDARD),
  UNKNOWN(Syntax.UNKNOWN);

  @SuppressWarnings("ImmutableEnumChecker")
  public final Syntax syntax;

  Syntaxes(Syntax syntax) {
    this.syntax = syntax;
  }
}
