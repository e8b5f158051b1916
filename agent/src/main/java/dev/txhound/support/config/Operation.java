package dev.txhound.support.config;

/** One step of I/O. */
public enum Operation {
  LOOK_UP(Rule.NETWORK_IN_TRANSACTION, "look up"),
  CONNECT(Rule.NETWORK_IN_TRANSACTION, "connect to"),
  SEND(Rule.NETWORK_IN_TRANSACTION, "send to"),
  RECEIVE(Rule.NETWORK_IN_TRANSACTION, "receive from"),
  INVOKE(Rule.NETWORK_IN_TRANSACTION, "invoke"),
  INVOKE_FOR_FILE(Rule.FILE_IN_TRANSACTION, "invoke"),
  INVOKE_FOR_PROCESS(Rule.PROCESS_IN_TRANSACTION, "invoke"),
  OPEN_TO_READ(Rule.FILE_IN_TRANSACTION, "open"),
  OPEN_TO_WRITE(Rule.FILE_IN_TRANSACTION, "open"),
  READ(Rule.FILE_IN_TRANSACTION, "read"),
  WRITE(Rule.FILE_IN_TRANSACTION, "write"),
  COPY(Rule.FILE_IN_TRANSACTION, "copy"),
  /** To another device, which takes a copy. */
  MOVE(Rule.FILE_IN_TRANSACTION, "move"),
  START(Rule.PROCESS_IN_TRANSACTION, "start"),
  WAIT(Rule.PROCESS_IN_TRANSACTION, "wait for");

  public final Rule rule;
  public final String verb;

  Operation(Rule rule, String verb) {
    this.rule = rule;
    this.verb = verb;
  }

  /** The effect has happened by then, so throwing would only lose its answer. */
  public boolean awaitsAnswer() {
    return this == RECEIVE || this == WAIT;
  }

  public boolean opens() {
    return this == CONNECT || this == OPEN_TO_READ || this == OPEN_TO_WRITE || this == START;
  }

  /** Whether later steps on the same target can take their verdict from it. */
  public boolean beginsSequence() {
    return rule == Rule.FILE_IN_TRANSACTION ? opens() : this != LOOK_UP;
  }

  /** Whether it is given a file's name, and not a file that is open. */
  public boolean namesFile() {
    return this == OPEN_TO_READ || this == OPEN_TO_WRITE || this == COPY || this == MOVE;
  }

  public boolean onlyReadsFile() {
    return this == OPEN_TO_READ || this == READ || this == COPY || this == MOVE;
  }

  /** What ends a chain of methods that goes straight to the JDK, with no client between. */
  public String plainCall() {
    return rule == Rule.NETWORK_IN_TRANSACTION
        ? "java.net.Socket.any"
        : rule == Rule.FILE_IN_TRANSACTION ? "java.io.File.any" : "java.lang.Process.any";
  }
}
