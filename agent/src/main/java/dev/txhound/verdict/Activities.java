package dev.txhound.verdict;

import static java.util.stream.Collectors.toList;

import dev.txhound.log.LiveHolderFields;
import dev.txhound.log.LogRecord;
import dev.txhound.stack.Packages;
import dev.txhound.stack.Snapshot;
import dev.txhound.stack.Stacks;
import dev.txhound.track.Hold;
import dev.txhound.track.Holder;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells what the thread behind a connection is doing: {@code doing}, {@code at} and {@code target}.
 */
public final class Activities {
  public static final String IO = "io";
  public static final String DATABASE = "database";
  public static final String APPLICATION = "application";

  /** Where a thread is while it waits for a socket, a file, a process or a client's answer. */
  private static final String[] WAITS_FOR_IO = {
    "com.amazonaws.",
    "com.azure.",
    "com.mongodb.",
    "com.rabbitmq.",
    "feign.",
    "io.grpc.",
    "io.lettuce.",
    "java.io.File",
    "java.io.RandomAccessFile",
    "java.lang.Process",
    "java.net.",
    "jdk.internal.net.http.",
    "okhttp3.",
    "org.apache.hc.",
    "org.apache.http.",
    "org.apache.kafka.",
    "org.eclipse.jetty.client.",
    "org.springframework.http.client.",
    "org.springframework.web.client.",
    "reactor.core.publisher.Blocking",
    "retrofit2.",
    "software.amazon.",
    "sun.nio.ch."
  };

  private final Stacks stacks;
  private final NeverReported neverReported;

  public Activities(Stacks stacks, NeverReported neverReported) {
    this.stacks = stacks;
    this.neverReported = neverReported;
  }

  /**
   * Describes a hold.
   *
   * @param ofItsThread all the holds of its thread, since a call is noted under only one
   * @param mayTakeStack is asked first, since another thread's stack can stop the JVM for a moment
   */
  public LogRecord<LiveHolderFields> of(
      Hold hold, List<Hold> ofItsThread, BooleanSupplier mayTakeStack) {
    Holder owner = hold.owner();
    TimedCall call =
        ofItsThread.stream()
            .map(Activities::callOf)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    String at = call == null ? null : call.site();
    if (at == null && owner != null && mayTakeStack.getAsBoolean()) {
      Snapshot stack = stacks.snapshot(owner.thread().getStackTrace());
      at = stack.frames().isEmpty() ? null : stack.site().toString();
    }
    return LogRecord.<LiveHolderFields>item()
        .with(
            LiveHolderFields.DOING,
            ofItsThread.stream().anyMatch(Hold::isInDriver)
                ? DATABASE
                : call != null ? IO : APPLICATION)
        .with(LiveHolderFields.AT, at)
        .with(LiveHolderFields.TARGET, call == null ? null : call.target.shown());
  }

  private static @Nullable TimedCall callOf(Hold hold) {
    HoldFindings notes = HoldFindings.ifAny(hold);
    if (notes == null) {
      return null;
    }
    TimedCall own = notes.holdIo.callInProgress;
    if (own != null) {
      return own;
    }
    // Work that was handed off keeps the connection only once it is waited for, which makes it a
    // finding.
    return notes.handedOff.values().stream()
        .map(holdIo -> holdIo.callInProgress)
        .filter(call -> call != null && call.site() != null)
        .findFirst()
        .orElse(null);
  }

  /** The same from a stack alone. */
  public LogRecord<LiveHolderFields> of(Snapshot stack) {
    List<String> above =
        stack.aboveApplication().stream().map(StackTraceElement::getClassName).collect(toList());
    String doing = APPLICATION;
    if (above.stream().anyMatch(neverReported::isInDriver)) {
      doing = DATABASE;
    } else if (above.stream().anyMatch(type -> Packages.startsWithAny(type, WAITS_FOR_IO))) {
      doing = IO;
    }
    return LogRecord.<LiveHolderFields>item()
        .with(LiveHolderFields.DOING, doing)
        .with(LiveHolderFields.AT, stack.site().toString());
  }
}
