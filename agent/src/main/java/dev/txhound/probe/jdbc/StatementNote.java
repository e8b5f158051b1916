package dev.txhound.probe.jdbc;

import dev.txhound.sql.Sql;
import java.lang.ref.WeakReference;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** What a driver's statement was prepared with, which JDBC offers no way to ask. */
final class StatementNote extends WeakReference<Statement> {
  final Physical physical;
  final Sql prepared;
  @Nullable Sql batch;
  int timeoutSeconds;

  StatementNote(Statement statement, Physical physical, Sql prepared) {
    super(statement);
    this.physical = physical;
    this.prepared = prepared;
  }
}
