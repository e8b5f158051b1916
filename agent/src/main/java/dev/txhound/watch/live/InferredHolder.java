package dev.txhound.watch.live;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.Frame;
import dev.txhound.analysis.stack.Origins;
import dev.txhound.log.LogRecord;
import dev.txhound.log.field.LiveHolderFields;
import dev.txhound.support.Site;
import dev.txhound.support.library.Role;
import dev.txhound.watch.verdict.Activities;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A thread that seems, from its stack, to have a connection that the agent never saw borrowed. */
final class InferredHolder {
  /** Strongest first. */
  enum Evidence {
    /** A method on the stack has got a connection and not closed it, or is running a statement. */
    CODE,
    /** It is inside a framework's transaction, or somewhere in a method that gets a connection. */
    FRAMEWORK,
    /** The same, but it waits for a connection, which may be its first. */
    BORROWING,
    /** It serves a request and waits, perhaps under open-session-in-view. */
    REQUEST
  }

  final Evidence evidence;
  final LogRecord<LiveHolderFields> row;

  private InferredHolder(
      Evidence evidence, @Nullable Site site, LogRecord<LiveHolderFields> activity) {
    this.evidence = evidence;
    this.row =
        activity
            .with(LiveHolderFields.SITE, Objects.toString(site, null))
            .with(LiveHolderFields.INFERRED, true);
  }

  static @Nullable InferredHolder of(
      CallStack stack, ConnectionLines lines, Activities activities, Origins origins) {
    LogRecord<LiveHolderFields> activity = activities.of(stack);
    Site inTransaction = null;
    Site application = null;
    boolean servesRequest = false;
    for (Frame frame : stack.frames()) {
      StackTraceElement line = lines.borrowOf(frame.element());
      Site borrow = line == null ? null : origins.naming.siteOf(line);
      if (borrow != null && frame.element().getLineNumber() > 0) {
        return new InferredHolder(Evidence.CODE, borrow, activity);
      }
      // A method loses its lines if it is running while its hooks are taken out.
      inTransaction = borrow != null ? borrow : inTransaction;
      if (stack.isApplication(frame)) {
        application = stack.siteOf(frame);
      } else if (application != null
          && origins.libraries.has(
              Role.LENDS_CONNECTION, frame.className() + "." + frame.method())) {
        inTransaction = application;
      }
      servesRequest |= frame.has(Role.SERVES_REQUEST);
    }
    if (isBorrowing(stack)) {
      return inTransaction == null
          ? null
          : new InferredHolder(Evidence.BORROWING, inTransaction, activity);
    }
    if (application != null && activity.text(LiveHolderFields.DOING).equals(Activities.DATABASE)) {
      return new InferredHolder(Evidence.CODE, inTransaction, activity);
    }
    if (inTransaction != null) {
      return new InferredHolder(Evidence.FRAMEWORK, inTransaction, activity);
    }
    // Whatever a thread waits for, it does so in a native method.
    return servesRequest
            && application != null
            && (stack.frames().get(0).element().isNativeMethod()
                || activity.text(LiveHolderFields.DOING).equals(Activities.IO))
        ? new InferredHolder(Evidence.REQUEST, null, activity)
        : null;
  }

  static boolean isBorrowing(CallStack stack) {
    return stack.hasAboveApplication(frame -> frame.method().equals("getConnection"));
  }
}
