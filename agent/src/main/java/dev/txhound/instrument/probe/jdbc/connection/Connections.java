package dev.txhound.instrument.probe.jdbc.connection;

import static java.util.Objects.requireNonNull;

import dev.txhound.analysis.stack.Origin;
import dev.txhound.analysis.stack.Origins;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.support.library.Role;
import dev.txhound.support.sql.Sql;
import dev.txhound.watch.track.Tracker;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the physical connection behind a JDBC object, and none behind a mock or a wrapper. */
public final class Connections {

  private static final int MAX_WRAPPERS = 8;

  private enum Nature {
    /** Taken for a driver's until it passes a call on. */
    PLAUSIBLE,
    /** A proxy, or the application's own class: a driver's only if a driver handed it out. */
    STAND_IN,
    /** A mock, or a wrapper that is known by its package. */
    NO_DRIVERS
  }

  private final Tracker tracker;
  private final Map<String, Dialect> dialects = new ConcurrentHashMap<>();
  private final ClassValue<Nature> natures;

  private final ClassValue<Boolean> ofOneDriver =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return dialectOf(type).isOfOneDriver();
        }
      };

  /** Keyed by connections and by their engines. */
  private final WeakIdentityMap<PhysicalConnection> physicals = new WeakIdentityMap<>();

  private final WeakIdentityMap<StatementNote> longLivedStatements = new WeakIdentityMap<>();

  public Connections(Tracker tracker, Origins origins) {
    this.tracker = tracker;
    this.natures =
        new ClassValue<>() {
          @Override
          protected Nature computeValue(Class<?> type) {
            if (origins.libraries.has(Role.MOCK, type)
                || origins.libraries.has(Role.WRAPPER, type)) {
              return Nature.NO_DRIVERS;
            }
            return origins.naming.isProxy(type) || origins.of(type) == Origin.APPLICATION
                ? Nature.STAND_IN
                : Nature.PLAUSIBLE;
          }
        };
  }

  /** Null for a connection that has not been used yet. */
  public @Nullable PhysicalConnection known(ThreadContext thread, @Nullable Object connection) {
    PhysicalConnection physical = (PhysicalConnection) thread.jdbc.recent;
    if (physical == null || physical.connection() != connection) {
      physical = physicals.get(connection);
    }
    return physical == null || physical.isWrapper ? null : physical;
  }

  public @Nullable PhysicalConnection of(ThreadContext thread, @Nullable Object connection) {
    PhysicalConnection physical = known(thread, connection);
    if (physical == null
        && connection instanceof Connection
        && natures.get(connection.getClass()) == Nature.PLAUSIBLE
        && physicals.get(connection) == null) {
      return register((Connection) connection);
    }
    return physical;
  }

  public void handedOutByDriver(@Nullable Object connection) {
    if (connection instanceof Connection
        && natures.get(connection.getClass()) == Nature.STAND_IN
        && physicals.get(connection) == null) {
      register((Connection) connection);
    }
  }

  /** For a connection that has got another engine, as one host's among several does. */
  public void engineChanged(Connection connection) {
    PhysicalConnection before = physicals.remove(connection);
    if (before != null) {
      before.noLongerReachedThrough(connection);
    }
    register(connection);
  }

  private PhysicalConnection register(Connection connection) {
    Dialect dialect = dialectOf(connection.getClass());
    Object engine = dialect.engineOf(connection);
    PhysicalConnection physical = physicals.get(engine);
    if (physical == null) {
      physical = new PhysicalConnection(tracker, dialect, engine, connection);
      physicals.put(engine, physical);
    }
    physical.reachedThrough(connection);
    physicals.put(connection, physical);
    return physical;
  }

  /** Takes a driver's class of connections, or with a dot at the end a package. */
  public void speaks(String classOrPackage, Dialect dialect) {
    dialects.put(classOrPackage, dialect);
  }

  private Dialect dialectOf(@Nullable Class<?> type) {
    if (type == null) {
      return Dialect.UNKNOWN;
    }
    for (Map.Entry<String, Dialect> known : dialects.entrySet()) {
      String name = known.getKey();
      if (name.endsWith(".") ? type.getName().startsWith(name) : type.getName().equals(name)) {
        return known.getValue();
      }
    }
    return dialectOf(type.getSuperclass());
  }

  /** Looks through any wrappers, down to the innermost connection that could be a driver's. */
  public @Nullable PhysicalConnection beneath(ThreadContext thread, Connection outer)
      throws IllegalAccessException {
    Object likely = Handles.alongLastPath(outer);
    PhysicalConnection again = likely == null ? null : known(thread, likely);
    if (again != null && again.isDriversOwn(likely)) {
      return again;
    }
    Connection innermost = couldBePhysical(outer) ? outer : null;
    Connection reached = outer;
    for (int depth = 0; depth < MAX_WRAPPERS && !isSurelyPhysical(reached); depth++) {
      reached = Handles.nearest(reached, this::couldBePhysical);
      if (reached == null) {
        break;
      }
      innermost = reached;
    }
    PhysicalConnection found = of(thread, innermost);
    if (found != null && found.isDriversOwn(innermost)) {
      Handles.notePath(outer, requireNonNull(innermost));
    }
    return found;
  }

  /** The connection in a pool's handle that passes the test, unless a driver's is nearer. */
  public @Nullable Connection within(Connection handle, Predicate<Connection> test)
      throws IllegalAccessException {
    Connection nearest = Handles.nearest(handle, test.or(this::isSurelyPhysical));
    return nearest != null && test.test(nearest) ? nearest : null;
  }

  private boolean couldBePhysical(Connection connection) {
    return natures.get(connection.getClass()) == Nature.PLAUSIBLE
        || physicals.get(connection) != null;
  }

  private boolean isSurelyPhysical(Connection connection) {
    PhysicalConnection physical = physicals.get(connection);
    return (physical != null && physical.provenDriver) || ofOneDriver.get(connection.getClass());
  }

  public StatementNote note(PhysicalConnection physical, Statement statement, Sql prepared) {
    StatementNote note = new StatementNote(statement, physical, prepared);
    // A stand-in is never asked for its connection, so only the map can lead to its note.
    StatementNote lasting =
        isPlausible(statement, physical) ? physical.recent.remember(note) : note;
    Statement live = lasting == null ? null : lasting.get();
    if (lasting != null && live != null && (lasting == note || isOpen(live))) {
      longLivedStatements.put(live, lasting);
    }
    return note;
  }

  private boolean isPlausible(Statement statement, PhysicalConnection physical) {
    int type = System.identityHashCode(statement.getClass());
    if (physical.plausibleStatements != type
        && natures.get(statement.getClass()) == Nature.PLAUSIBLE) {
      physical.plausibleStatements = type;
    }
    return physical.plausibleStatements == type;
  }

  private static boolean isOpen(Statement statement) {
    try {
      return !statement.isClosed();
    } catch (SQLException | AbstractMethodError olderThanJdbc4) {
      return true;
    }
  }

  public @Nullable StatementNote noteOf(ThreadContext thread, @Nullable Object statement) {
    if (statement == null) {
      return null;
    }
    StatementNote note = knownNote(thread, statement);
    if (note == null
        && statement instanceof Statement
        && natures.get(statement.getClass()) == Nature.PLAUSIBLE) {
      note = noteByConnection(thread, (Statement) statement);
    }
    return note == null || note.physical.isWrapper ? null : note;
  }

  private @Nullable StatementNote knownNote(ThreadContext thread, Object statement) {
    PhysicalConnection last = (PhysicalConnection) thread.jdbc.recent;
    StatementNote note = last == null ? null : last.recent.noteOf(statement);
    return note != null ? note : longLivedStatements.get(statement);
  }

  private @Nullable StatementNote noteByConnection(ThreadContext thread, Statement statement) {
    PhysicalConnection physical;
    try {
      physical = of(thread, statement.getConnection());
    } catch (SQLException closed) {
      return null;
    }
    if (physical == null) {
      return null;
    }
    StatementNote note = physical.recent.noteOf(statement);
    return note != null ? note : note(physical, statement, Sql.UNSEEN);
  }

  /** Asks nothing of the statement, whose lock the thread that runs it may hold. */
  public @Nullable RunningStatement executionOf(ThreadContext thread, Object statement) {
    // Some drivers cancel each statement as they close it, which must not cost a look at all
    // connections.
    StatementNote note = knownNote(thread, statement);
    for (PhysicalConnection physical : note != null ? List.of(note.physical) : physicals.values()) {
      RunningStatement running = physical.running();
      if (running != null && running.isOf(statement)) {
        return running;
      }
    }
    return null;
  }

  public Stream<RunningStatement> running() {
    return physicals.values().stream()
        .map(physical -> physical.running())
        .filter(Objects::nonNull)
        .distinct();
  }
}
