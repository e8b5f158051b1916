package dev.txhound.instrument.probe.jdbc.connection;

import dev.txhound.support.sql.Sql;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** What a driver's statement was prepared with, which JDBC offers no way to ask. */
public class StatementNote extends Note {
  /** For the weak map, whose values must not keep their keys alive. */
  static final class Weak extends StatementNote {
    private final WeakReference<Object> statement;

    Weak(Object statement, PhysicalConnection physical, Sql prepared) {
      super(null, physical, prepared);
      this.statement = new WeakReference<>(statement);
    }

    @Override
    @Nullable Object owner() {
      return statement.get();
    }
  }

  public final Sql prepared;
  public @Nullable Sql batch;
  public int timeoutSeconds;

  StatementNote(@Nullable Object statement, PhysicalConnection physical, Sql prepared) {
    super(statement, physical);
    this.prepared = prepared;
  }
}
