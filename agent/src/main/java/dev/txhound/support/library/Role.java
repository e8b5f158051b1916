package dev.txhound.support.library;

/** What a class is for, as far as a verdict cares. An integration gives roles to its classes. */
public enum Role {
  /** The application's own code, though it stands in a library's package. */
  APPLICATION,

  /** Part of a JDBC driver. Its I/O is the database's. */
  DRIVER,

  /** Passes JDBC calls on. Other wrappers are found out by the first call that they pass on. */
  WRAPPER,

  /** Part of a connection pool, and so a wrapper too. */
  POOL,

  /** Part of a pool whose integration reports each borrow and return itself. */
  SELF_REPORTING_POOL,

  /** The data source from which a pool gets its own connections. */
  CONNECTOR,

  /** A test double, which holds nothing and must be asked nothing. */
  MOCK,

  /** Works with files and connections inside transactions by design, as a migration tool does. */
  TOOL,

  /** A logger. Its files are never reported, nor are those of its subclasses. */
  LOGGING,

  /** Its files are never reported, but its network traffic is. */
  KEEPS_OWN_FILES,

  /** A thread that is in it waits for a socket, a file, a process or a client's answer. */
  WAITS_FOR_IO,

  /** A thread that is parked on an object of it waits for a lock. */
  LOCK,

  /** A socket that it uses carries HTTP. */
  HTTP_CLIENT,

  /** Starts a thread on behalf of its caller. */
  THREAD_API,

  /** Starts a new thread for each task. */
  THREAD_PER_TASK,

  /** Whoever has an object of this type can finish a response. */
  MEANS_TO_ANSWER,

  /** A thread that is in it serves a request. */
  SERVES_REQUEST,

  /** Opens a declared transaction, for the method of the nearest proxy beneath it. */
  TRANSACTION_INTERCEPTOR,

  /** A method that is given one of these is an interceptor, though the application wrote it. */
  INVOCATION,

  TRANSACTION_MANAGER,

  /** A method, given as {@code Class.method}, that has a connection while its callback runs. */
  LENDS_CONNECTION,

  /** Not a class but a word of a JDBC URL, whose database is in this JVM unless a host follows. */
  EMBEDDED_DATABASE
}
