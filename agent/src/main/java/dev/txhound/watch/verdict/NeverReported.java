package dev.txhound.watch.verdict;

import static java.util.Objects.requireNonNull;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.Frame;
import dev.txhound.analysis.stack.Origin;
import dev.txhound.analysis.stack.Origins;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.log.Labels;
import dev.txhound.support.config.Operation;
import dev.txhound.support.config.Rule;
import dev.txhound.support.library.Libraries;
import dev.txhound.support.library.Packages;
import dev.txhound.support.library.Role;
import dev.txhound.watch.targets.Endpoint;
import dev.txhound.watch.targets.FileTarget;
import dev.txhound.watch.targets.Target;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.Reader;
import java.security.CodeSource;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Recognises, by who does it, the I/O that nobody could or should move out of a transaction. */
public final class NeverReported {

  private static final int MAX_DATABASES = 1000;
  private static final String[] READING_METHODS = {"read", "skip"};
  private static final String[] LOADING_METHODS = {
    "loadClass", "findClass", "getResource", "findResource"
  };

  /** The application's own appenders and handlers count too. */
  private final ClassValue<Boolean> keepsOwnFiles =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return !ClassLoader.class.isAssignableFrom(type)
              && (libraries.has(Role.KEEPS_OWN_FILES, type)
                  || libraries.inherits(Role.LOGGING, type));
        }
      };

  private static final ClassValue<String> HOMES =
      new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> type) {
          CodeSource source = type.getProtectionDomain().getCodeSource();
          return Packages.root(type.getName()) + " " + (source == null ? "" : source.getLocation());
        }
      };

  private final Stacks stacks;
  private final Origins origins;
  private final Libraries libraries;
  private final Set<String> databases = ConcurrentHashMap.newKeySet();
  private final Set<String> driverHomes = ConcurrentHashMap.newKeySet();
  private final Set<String> driverPackages = ConcurrentHashMap.newKeySet();

  public NeverReported(Stacks stacks) {
    this.stacks = stacks;
    this.origins = stacks.origins();
    this.libraries = origins.libraries;
  }

  /** Takes the classes that share this one's jar and owner for a driver, whatever its API. */
  public void learnDriver(Class<?> connectionClass) {
    if (origins.of(connectionClass) != Origin.APPLICATION
        && !origins.naming.isProxy(connectionClass)) {
      driverHomes.add(HOMES.get(connectionClass));
      learnDriverPackage(connectionClass);
    }
  }

  /** A driver that is asked to connect may never get as far as a statement. */
  public void learnDriverPackage(Class<?> driver) {
    if (origins.of(driver) != Origin.APPLICATION) {
      driverPackages.add(driver.getPackageName() + ".");
    }
  }

  /** Whether a socket is in use by a driver or a pool, outside of the calls that are hooked. */
  public boolean isDriversOwn(CallStack stack) {
    return stack.hasAboveApplication(
        frame ->
            frame.className().startsWith("java.sql.") || frame.has(Role.POOL) || isInDriver(frame));
  }

  public boolean isInDriver(Frame frame) {
    return frame.has(Role.DRIVER)
        || driverPackages.stream().anyMatch(frame.className()::startsWith);
  }

  /** Notes a server that a driver talks to. */
  public void learnDatabase(Target server) {
    if (!isDatabase(server) && databases.size() < MAX_DATABASES) {
      databases.add(server.shown());
    }
  }

  public boolean isDatabase(Target server) {
    return databases.contains(server.shown());
  }

  /**
   * Whether a thread that waits like this does so for a driver, a pool, a tool or a class loader.
   */
  public boolean excusesWait(CallStack stack) {
    return isDriversOwn(stack)
        || stack.hasAboveApplication(
            frame ->
                frame.has(Role.TOOL) || Packages.startsWithAny(frame.method(), LOADING_METHODS));
  }

  /** The streams are those that a driver may be reading for the application. */
  Search search(Operation operation, @Nullable Target target, List<Class<?>> streams) {
    // A driver may read its socket through the same classes.
    return new Search(
        operation,
        target,
        streams.isEmpty() || isDatabase(requireNonNull(target)) ? List.of() : streams);
  }

  /** Goes through the frames of one operation, and stops at the first that excuses it. */
  final class Search {
    private final Operation operation;
    private final @Nullable Target target;
    private final List<Class<?>> streams;
    private boolean inGivenStream;
    private IoCost cost = IoCost.UNTIMED;
    private boolean metPossiblyOwnCode;

    private Search(Operation operation, @Nullable Target target, List<Class<?>> streams) {
      this.streams = streams;
      this.operation = operation;
      this.target = target;
    }

    /** Whether a driver is reading the application's stream, halfway through a statement. */
    boolean isInGivenStream() {
      return inGivenStream;
    }

    /** Where an excused operation's time belongs. */
    IoCost cost() {
      return cost;
    }

    /**
     * The calling thread's whole stack, since any caller may have accepted the call. Null if it is
     * excused.
     */
    @Nullable CallStack walk(HoldIo under) {
      CallStack stack = stacks.capture(this::excusesEarly);
      CallStack handedOffBy = under.handedOff == null ? null : under.handedOff.origin();
      if (stack != null && handedOffBy != null) {
        stack =
            handedOffBy.frames().stream().anyMatch(this::excusesAllAbove)
                ? null
                : stack.continuedBy(handedOffBy);
      }
      if (stack == null || stack.hasAboveApplication(this::excusesItsOwnWork)) {
        return null;
      }
      boolean excused =
          target instanceof FileTarget
              ? NeverReportedFiles.covers(
                  (FileTarget) target, operation, stack, origins.loaderFiles)
              : operation == Operation.LOOK_UP
                  && target != null
                  && isOwnName((Endpoint) target, stack);
      return excused ? null : stack;
    }

    private boolean isOwnName(Endpoint name, CallStack stack) {
      return name.isLoopback()
          || name.host.equalsIgnoreCase(Labels.hostName())
          || stack.hasMethod(
              (type, method) ->
                  type.equals("java.net.InetAddress") && method.equals("getLocalHost"));
    }

    /** Logging and cursor fetches are frequent, and known after a few frames. */
    private boolean excusesEarly(Frame frame) {
      if (excusesAllAbove(frame)) {
        return true;
      }
      inGivenStream |= readsGivenStream(frame);
      if (metPossiblyOwnCode) {
        return false;
      }
      Origin origin = frame.origin();
      metPossiblyOwnCode = origin == Origin.APPLICATION || origin == Origin.UNDECIDED;
      return excusesItsOwnWork(frame);
    }

    private boolean readsGivenStream(Frame frame) {
      Class<?> type = frame.type();
      for (int i = 0; i < streams.size(); i++) {
        Class<?> given = streams.get(i);
        boolean standsForAny = given == InputStream.class || given == Reader.class;
        if (type.isAssignableFrom(given) || (standsForAny && given.isAssignableFrom(type))) {
          return reads(frame.method()) && !driverHomes.contains(HOMES.get(type));
        }
      }
      return false;
    }

    /** What a transfer writes to is the driver's. */
    private boolean reads(String method) {
      return Packages.startsWithAny(method, READING_METHODS)
          || (operation == Operation.READ && method.equals("transferTo"));
    }

    /** Even the application's code is excused here: a socket factory, an appender, a loader. */
    private boolean excusesAllAbove(Frame frame) {
      Class<?> type = frame.type();
      if (!inGivenStream && frame.isJdbcCall()) {
        cost = IoCost.DATABASE;
        return true;
      }
      if (keepsOwnFiles.get(type) && origins.of(type) == Origin.APPLICATION) {
        return operation.rule == Rule.FILE_IN_TRANSACTION;
      }
      if (type.getName().startsWith("sun.instrument.")) {
        // Another agent is changing a class as it loads.
        return true;
      }
      if (ClassLoader.class.isAssignableFrom(type)) {
        return Packages.startsWithAny(frame.method(), LOADING_METHODS);
      }
      return type != PrintStream.class
          && PrintStream.class.isAssignableFrom(type)
          && (type.isInstance(System.out) || type.isInstance(System.err));
    }

    private boolean excusesItsOwnWork(Frame frame) {
      Class<?> type = frame.type();
      if (!inGivenStream && driverHomes.contains(HOMES.get(type))) {
        cost = IoCost.DATABASE;
        return true;
      }
      boolean isTool = libraries.has(Role.TOOL, type);
      if (operation.rule != Rule.FILE_IN_TRANSACTION) {
        return isTool || isTlsFarewell(frame);
      }
      // A library that unpacks or reads its data when first used is still being loaded.
      Origin origin = origins.of(type);
      boolean loading =
          (origin == Origin.JDK || origin == Origin.LIBRARY) && frame.method().equals("<clinit>");
      return isTool || keepsOwnFiles.get(type) || loading;
    }

    /** Closing a socket is no call, though TLS sends a last record for it. */
    private boolean isTlsFarewell(Frame frame) {
      return frame.className().equals("sun.security.ssl.SSLSocketImpl")
          && (frame.method().equals("close") || frame.method().equals("shutdownOutput"));
    }
  }
}
