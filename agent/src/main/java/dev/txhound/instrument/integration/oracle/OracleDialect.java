package dev.txhound.instrument.integration.oracle;

import dev.txhound.instrument.probe.jdbc.connection.Dialect;
import dev.txhound.support.sql.Sql;
import dev.txhound.support.sql.Syntax;
import java.util.Set;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** Oracle, whose transactions are followed by their text. */
@NullMarked
public final class OracleDialect extends Dialect {
  public static final Syntax SYNTAX =
      new Syntax(
          Set.of("ANALYZE", "ASSOCIATE", "AUDIT", "DISASSOCIATE", "NOAUDIT", "PURGE"),
          Syntax.Trait.QUOTED_NAMES,
          Syntax.Trait.PLAIN_BACKSLASH,
          Syntax.Trait.NUMBER_SIGN_IN_NAMES,
          Syntax.Trait.BEGIN_IS_BLOCK,
          Syntax.Trait.SET_TRANSACTION_OPENS);

  OracleDialect() {
    super(SYNTAX, Ddl.COMMITS);
  }

  /** A cancel goes over the statement's own socket, and so cannot stray. */
  @Override
  public @Nullable String whyNotCancel(Object connection, Sql sql) {
    return unlessOneQuery(sql);
  }
}
