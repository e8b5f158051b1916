package dev.txhound.support.library;

/** What an annotation means to a reader of class files. */
public enum Mark {
  /** Declares a transaction. An element that is named like a propagation says which. */
  TRANSACTIONAL,
  /** On a class, makes each public method a transaction unless that says otherwise. */
  TRANSACTIONAL_BY_DEFAULT,
  /** With the value {@code BEAN}, takes that back. */
  MANAGED_BY_HAND,
  /** The method runs on another thread. */
  ASYNCHRONOUS,
  /** The container calls the method past the proxy. */
  LIFECYCLE,
  /** Each abstract method of the interface is a remote call. */
  CLIENT,
  /** The same, unless the application implements the method, as a server does. */
  CLIENT_OR_SERVER,
  /** The method gets the events of its parameter's type, as they are published. */
  LISTENS,
  /** Not an annotation but a type, whose objects describe a call and do not make it. */
  LAZY,
  /** Not an annotation but a package, whose container also intercepts a bean's calls of itself. */
  INTERCEPTS_OWN_CALLS
}
