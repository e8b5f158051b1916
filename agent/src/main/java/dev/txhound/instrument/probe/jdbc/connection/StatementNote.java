package dev.txhound.instrument.probe.jdbc.connection;

import dev.txhound.support.sql.Sql;
import java.lang.ref.WeakReference;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** What a driver's statement was prepared with, which JDBC offers no way to ask. */
public final class StatementNote extends WeakReference<Statement> {
  public final PhysicalConnection physical;
  public final Sql prepared;
  public @Nullable Sql batch;
  public int timeoutSeconds;

  StatementNote(Statement statement, PhysicalConnection physical, Sql prepared) {
    super(statement);
    this.physical = physical;
    this.prepared = prepared;
  }
}
