package dev.txhound.instrument.integration.sqlserver;

import dev.txhound.instrument.probe.jdbc.connection.Dialect;
import dev.txhound.support.sql.Sql;
import dev.txhound.support.sql.Syntax;
import java.util.Set;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * SQL Server, whose transactions are followed by their text. The driver's own descriptor is stale
 * when a statement returns, since it reads the rest of a batch's answer only later.
 */
@NullMarked
public final class SqlServerDialect extends Dialect {
  public static final Syntax SYNTAX =
      new Syntax(
          Syntax.Trait.QUOTED_NAMES,
          Syntax.Trait.STANDARD_ENDS,
          Syntax.Trait.PLAIN_BACKSLASH,
          Syntax.Trait.ANYTHING_IN_NAMES,
          Syntax.Trait.NUMBER_SIGN_IN_NAMES,
          Syntax.Trait.BATCHES);

  /** Bad syntax, an open quote, an undeclared variable, a misplaced keyword, an unknown column. */
  private static final Set<Integer> NOT_COMPILED = Set.of(102, 105, 137, 156, 207);

  /** A failed conversion, a deadlock, a conflict of snapshots, a doomed transaction. */
  private static final Set<Integer> ROLLED_BACK = Set.of(245, 1205, 3960, 3998);

  SqlServerDialect() {
    super(SYNTAX, Ddl.JOINS);
  }

  @Override
  public boolean neverRan(String sqlState, int vendorCode, Sql sql) {
    return NOT_COMPILED.contains(vendorCode);
  }

  @Override
  public boolean rolledBack(String sqlState, int vendorCode) {
    return ROLLED_BACK.contains(vendorCode);
  }

  /** A cancel goes over the statement's own socket, and so cannot stray. */
  @Override
  public @Nullable String whyNotCancel(Object connection, Sql sql) {
    return unlessOneQuery(sql);
  }
}
