package dev.txhound.instrument.probe.jdbc.connection;

import static java.util.Objects.requireNonNull;

import dev.txhound.analysis.stack.Origin;
import dev.txhound.analysis.stack.Origins;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.weave.StateField;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.support.library.Role;
import dev.txhound.support.reflect.FieldReader;
import dev.txhound.support.sql.Sql;
import dev.txhound.watch.track.Tracker;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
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

  /** For the statements that have no {@link StateField}. */
  private final WeakIdentityMap<JdbcState> statements = new WeakIdentityMap<>();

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

  /**
   * Null for a connection that has not been used yet. This and the next take the connection or its
   * {@link Operand#STATE}.
   */
  public @Nullable PhysicalConnection known(ThreadContext thread, @Nullable Object connection) {
    PhysicalConnection physical =
        isOwnNote(connection)
            ? ((JdbcState) requireNonNull(connection)).physical
            : lookUp(thread, ownerOf(connection));
    return physical == null || physical.isWrapper ? null : physical;
  }

  public @Nullable PhysicalConnection of(ThreadContext thread, @Nullable Object connection) {
    PhysicalConnection physical = known(thread, connection);
    return physical != null ? physical : registerIfNew(ownerOf(connection), Nature.PLAUSIBLE);
  }

  /** A field outlasts the run of the agent that has filled it. */
  private boolean isOwnNote(@Nullable Object state) {
    return state instanceof JdbcState && ((JdbcState) state).physical.session.isOf(tracker);
  }

  private static @Nullable Object ownerOf(@Nullable Object state) {
    return state instanceof JdbcState ? ((JdbcState) state).owner() : state;
  }

  private @Nullable PhysicalConnection lookUp(ThreadContext thread, @Nullable Object connection) {
    PhysicalConnection recent = thread.jdbc.recent();
    return recent != null && connection != null && recent.connection() == connection
        ? recent
        : physicals.get(connection);
  }

  private @Nullable PhysicalConnection registerIfNew(@Nullable Object connection, Nature nature) {
    return connection instanceof Connection
            && natures.get(connection.getClass()) == nature
            && physicals.get(connection) == null
        ? register((Connection) connection)
        : null;
  }

  public void handedOutByDriver(@Nullable Object connection) {
    registerIfNew(connection, Nature.STAND_IN);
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
    keep(connection, new JdbcState(connection, physical, Sql.UNSEEN));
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

  public JdbcState note(PhysicalConnection physical, Object statement, Sql prepared) {
    JdbcState note = new JdbcState(statement, physical, prepared);
    if (!keep(statement, note)) {
      note = new JdbcState(new WeakReference<>(statement), physical, prepared);
      statements.put(statement, note);
    }
    return note;
  }

  /** False if the object has no field for it. */
  private static boolean keep(Object owner, JdbcState note) {
    Field field = StateField.of(owner);
    try {
      if (field != null) {
        field.set(owner, note);
      }
      return field != null;
    } catch (IllegalAccessException e) {
      throw new LinkageError("the field was made accessible", e);
    }
  }

  /** Takes the statement or its {@link Operand#STATE}. */
  public @Nullable JdbcState noteOf(ThreadContext thread, @Nullable Object statement) {
    JdbcState note =
        isOwnNote(statement) ? (JdbcState) statement : findNote(thread, ownerOf(statement));
    return note == null || note.physical.isWrapper ? null : note;
  }

  private @Nullable JdbcState knownNote(Object statement) {
    Field field = StateField.of(statement);
    Object state = field == null ? null : FieldReader.read(field, statement);
    return isOwnNote(state) ? (JdbcState) state : statements.get(statement);
  }

  private @Nullable JdbcState findNote(ThreadContext thread, @Nullable Object statement) {
    JdbcState note = statement == null ? null : knownNote(statement);
    // A stand-in is never asked for its connection.
    if (note != null
        || !(statement instanceof Statement)
        || natures.get(statement.getClass()) != Nature.PLAUSIBLE) {
      return note;
    }
    try {
      PhysicalConnection physical = of(thread, ((Statement) statement).getConnection());
      return physical == null ? null : note(physical, statement, Sql.UNSEEN);
    } catch (SQLException closed) {
      return null;
    }
  }

  /** Asks nothing of the statement, whose lock the thread that runs it may hold. */
  public @Nullable RunningStatement executionOf(Object statement) {
    // Some drivers cancel each statement as they close it, which must not cost a look at all
    // connections.
    JdbcState note = knownNote(statement);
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
