package dev.txhound.verdict;

import dev.txhound.config.Rule;
import dev.txhound.log.Labels;
import dev.txhound.stack.CallStack;
import dev.txhound.stack.JdbcTypes;
import dev.txhound.stack.Origin;
import dev.txhound.stack.Origins;
import dev.txhound.stack.Packages;
import dev.txhound.stack.Proxies;
import dev.txhound.stack.Snapshot;
import dev.txhound.stack.Stacks;
import dev.txhound.targets.Endpoint;
import dev.txhound.targets.FileTarget;
import dev.txhound.targets.Operation;
import dev.txhound.targets.Target;
import java.io.PrintStream;
import java.lang.StackWalker.StackFrame;
import java.security.CodeSource;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Recognises, by who does it, the I/O that nobody could or should move out of a transaction. */
public final class NeverReported {
  /** What a class is for. */
  private enum Role {
    NONE,
    CLASS_LOADER,
    /** Its files are excused, but not its network traffic. */
    KEEPS_OWN_FILES,
    /** Works inside transactions by design. */
    TOOL
  }

  private static final String[] LOGGING = {
    "ch.qos.logback.", "java.util.logging.", "org.apache.juli.", "org.apache.log4j.",
    "org.apache.logging.log4j.", "org.jboss.logmanager.", "org.slf4j.", "org.tinylog."
  };

  private static final String[] READERS_OF_RESOURCES_AND_JDK_DATA = {
    "jakarta.activation.MailcapCommandMap",
    "java.net.InetAddress",
    "java.time.zone.",
    "java.util.ResourceBundle",
    "java.util.ServiceLoader",
    "java.util.TimeZone",
    "javax.crypto.JceSecurity",
    "jdk.internal.loader.",
    "jdk.internal.platform.",
    "jdk.jfr.",
    "org.springframework.boot.loader.",
    "sun.awt.FontConfiguration",
    "sun.font.",
    "sun.net.dns.",
    "sun.net.www.MimeTable",
    "sun.nio.fs.MimeTypesFileTypeDetector",
    "sun.security.provider.NativePRNG",
    "sun.security.provider.SeedGenerator",
    "sun.security.ssl.SSLContextImpl$Default",
    "sun.security.ssl.TrustStoreManager",
    "sun.util."
  };

  /** They log a commit's decision before the last branch has ended. */
  private static final String[] TRANSACTION_MANAGERS = {
    "bitronix.tm.", "com.arjuna.", "com.atomikos."
  };

  private static final String[] LOADING_METHODS = {
    "loadClass", "findClass", "getResource", "findResource"
  };

  private static final ClassValue<Role> ROLES =
      new ClassValue<>() {
        @Override
        protected Role computeValue(Class<?> type) {
          String name = type.getName();
          if (ClassLoader.class.isAssignableFrom(type)) {
            return Role.CLASS_LOADER;
          }
          if (Packages.isTool(name)) {
            return Role.TOOL;
          }
          return isLogging(type)
                  || Packages.startsWithAny(name, TRANSACTION_MANAGERS)
                  || Packages.startsWithAny(name, READERS_OF_RESOURCES_AND_JDK_DATA)
              ? Role.KEEPS_OWN_FILES
              : Role.NONE;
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

  private final Origins origins;
  private final Set<String> driverHomes = ConcurrentHashMap.newKeySet();
  private final Set<String> driverPackages = ConcurrentHashMap.newKeySet();

  public NeverReported(Origins origins) {
    this.origins = origins;
  }

  /** The application's own appenders and handlers count too. */
  private static boolean isLogging(@Nullable Class<?> type) {
    return type != null
        && (Packages.startsWithAny(type.getName(), LOGGING) || isLogging(type.getSuperclass()));
  }

  /** Takes the classes that share this one's jar and owner for a driver, whatever its API. */
  public void learnDriver(Class<?> connectionClass) {
    if (origins.of(connectionClass) != Origin.APPLICATION && !Proxies.isProxy(connectionClass)) {
      driverHomes.add(HOMES.get(connectionClass));
      learnDriverPackage(connectionClass);
    }
  }

  /** A driver that is asked to connect may never get as far as a statement. */
  public void learnDriverPackage(Class<?> driver) {
    if (origins.of(driver) != Origin.APPLICATION) {
      driverPackages.add(Packages.ofDriver(driver.getName()));
    }
  }

  /** Whether a socket is in use by a driver or a pool, outside of the calls that are hooked. */
  public boolean isDriversOwn(Snapshot stack) {
    return stack.aboveApplication().stream()
        .map(StackTraceElement::getClassName)
        .anyMatch(
            type -> type.startsWith("java.sql.") || Packages.isPool(type) || isInDriver(type));
  }

  public boolean isInDriver(String className) {
    return driverPackages.stream().anyMatch(className::startsWith);
  }

  Search search(Operation operation, Target target) {
    return new Search(operation, target);
  }

  /** Goes through the frames of one operation, and stops at the first that excuses it. */
  final class Search {
    private final Operation operation;
    private final Target target;
    private IoCost cost = IoCost.UNTIMED;
    private boolean metPossiblyOwnCode;

    private Search(Operation operation, Target target) {
      this.operation = operation;
      this.target = target;
    }

    /** Where an excused operation's time belongs. */
    IoCost cost() {
      return cost;
    }

    /**
     * Takes what {@link Stacks#capture} has left of a stack that {@link #excusesEarly} was shown.
     */
    @Nullable CallStack unlessExcused(
        @Nullable CallStack captured, @Nullable CallStack handedOffBy) {
      CallStack stack = captured;
      if (stack != null && handedOffBy != null) {
        stack =
            handedOffBy.frames().stream().anyMatch(this::excusesAllAbove)
                ? null
                : stack.continuedBy(handedOffBy);
      }
      if (stack == null || stack.aboveApplication().stream().anyMatch(this::excusesItsOwnWork)) {
        return null;
      }
      boolean excused =
          target instanceof FileTarget
              ? NeverReportedFiles.covers(
                  (FileTarget) target, operation, stack, origins.loaderFiles)
              : operation == Operation.LOOK_UP && isOwnName((Endpoint) target, stack);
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
    boolean excusesEarly(StackFrame frame) {
      if (excusesAllAbove(frame)) {
        return true;
      }
      if (metPossiblyOwnCode) {
        return false;
      }
      Origin origin = origins.of(frame.getDeclaringClass());
      metPossiblyOwnCode = origin == Origin.APPLICATION || origin == Origin.UNDECIDED;
      return excusesItsOwnWork(frame);
    }

    /** Even the application's code is excused here: a socket factory, an appender, a loader. */
    private boolean excusesAllAbove(StackFrame frame) {
      Class<?> type = frame.getDeclaringClass();
      if (JdbcTypes.isJdbcCall(frame)) {
        cost = IoCost.DATABASE;
        return true;
      }
      if (ROLES.get(type) == Role.KEEPS_OWN_FILES && origins.of(type) == Origin.APPLICATION) {
        return operation.rule == Rule.FILE_IN_TRANSACTION;
      }
      if (type.getName().startsWith("sun.instrument.")) {
        // Another agent is changing a class as it loads.
        return true;
      }
      if (ROLES.get(type) == Role.CLASS_LOADER) {
        return Packages.startsWithAny(frame.getMethodName(), LOADING_METHODS);
      }
      return type != PrintStream.class
          && PrintStream.class.isAssignableFrom(type)
          && (type.isInstance(System.out) || type.isInstance(System.err));
    }

    private boolean excusesItsOwnWork(StackFrame frame) {
      Class<?> type = frame.getDeclaringClass();
      if (driverHomes.contains(HOMES.get(type))) {
        cost = IoCost.DATABASE;
        return true;
      }
      Role role = ROLES.get(type);
      if (operation.rule != Rule.FILE_IN_TRANSACTION) {
        return role == Role.TOOL || isTlsFarewell(frame);
      }
      // A library that unpacks or reads its data when first used is still being loaded.
      Origin origin = origins.of(type);
      boolean loading =
          (origin == Origin.JDK || origin == Origin.LIBRARY)
              && frame.getMethodName().equals("<clinit>");
      return role == Role.TOOL || role == Role.KEEPS_OWN_FILES || loading;
    }

    /** Closing a socket is no call, though TLS sends a last record for it. */
    private boolean isTlsFarewell(StackFrame frame) {
      return frame.getClassName().equals("sun.security.ssl.SSLSocketImpl")
          && (frame.getMethodName().equals("close")
              || frame.getMethodName().equals("shutdownOutput"));
    }
  }
}
