package dev.txhound.instrument.integration.jdk.http;

import static dev.txhound.instrument.weave.HookPoint.in;
import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.instrument.probe.RunningTask;
import dev.txhound.instrument.probe.call.AsynchronousCall;
import dev.txhound.instrument.probe.call.OutboundCalls;
import dev.txhound.support.library.Libraries;
import dev.txhound.support.reflect.FieldPath;
import dev.txhound.support.reflect.Getters;
import dev.txhound.watch.targets.Target;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.zombie.Cancellations;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpTimeoutException;
import java.nio.channels.Channel;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code java.net.http.HttpClient}, whose call is ended the way that its own timeout would. */
public final class HttpClientCallProbe {
  public static final String PACKAGE = "jdk.internal.net.http";

  private static final FieldPath REQUEST = new FieldPath("request");
  private static final FieldPath CONNECTED = new FieldPath("exchange.exchImpl");

  // HTTP/1.1
  private static final FieldPath BODY_SENT = new FieldPath("bodySentCF");
  private static final FieldPath RECEIVER = new FieldPath("asyncReceiver");
  private static final FieldPath RECEIVED_BYTES = new FieldPath("received");
  private static final FieldPath UNCONSUMED = new FieldPath("queue");
  private static final FieldPath RECEIVER_STOPPED = new FieldPath("asyncReceiver.stopRequested");
  private static final FieldPath BODY_READ = new FieldPath("response.bodyReader.cf");
  private static final FieldPath CHANNEL = new FieldPath("connection.chan");
  private static final FieldPath CHANNEL_BENEATH_TLS =
      new FieldPath("connection.plainConnection.chan");

  // HTTP/2
  private static final FieldPath REQUEST_SENT = new FieldPath("requestSent");
  private static final FieldPath RESPONSE = new FieldPath("response");

  private HttpClientCallProbe() {}

  public static void declare(OutboundCalls calls) {
    calls.hooks.add(
        in(PACKAGE + ".MultiExchange", "responseAsync("),
        (thread, exchange, none) -> {
          if (exchange == null || !calls.areWatchedOn(thread)) {
            return null;
          }
          return (future, failure) -> {
            if (future != null) {
              calls.add(
                  new Exchange(
                      thread.work(), exchange, (CompletableFuture<?>) future, calls.libraries));
            }
          };
        });
  }

  private static final class Exchange extends AsynchronousCall {
    private final Libraries libraries;
    private final Object exchange;
    private final CompletableFuture<?> answer;

    Exchange(Holder holder, Object exchange, CompletableFuture<?> answer, Libraries libraries) {
      super(holder);
      this.libraries = libraries;
      this.exchange = exchange;
      this.answer = answer;
    }

    /** A body that is read as a stream outlasts the future. */
    @Override
    protected boolean isRunning() {
      if (!answer.isDone()) {
        return true;
      }
      Object connected = CONNECTED.read(exchange);
      Future<?> body = (Future<?>) BODY_READ.read(connected);
      return body != null
          && !body.isDone()
          && !answer.isCompletedExceptionally()
          && !RECEIVER_STOPPED.is(connected)
          && Stream.of(CHANNEL.read(connected), CHANNEL_BENEATH_TLS.read(connected))
              .anyMatch(channel -> channel instanceof Channel && ((Channel) channel).isOpen());
    }

    @Override
    protected @Nullable Target target() {
      return Endpoints.of(((HttpRequest) requireNonNull(REQUEST.read(exchange))).uri());
    }

    @Override
    protected boolean isAwaited() {
      return requestPart != null && requestPart.awaits(new RunningTask(answer, libraries));
    }

    @Override
    protected @Nullable Object progress() {
      Object connected = CONNECTED.read(exchange);
      Object receiver = RECEIVER.read(connected);
      if (receiver == null) {
        return connected == null || (REQUEST_SENT.is(connected) && RESPONSE.read(connected) == null)
            ? "no answer"
            : null;
      }
      boolean serversTurn =
          ((Future<?>) requireNonNull(BODY_SENT.read(connected))).isDone()
              && ((Collection<?>) requireNonNull(UNCONSUMED.read(receiver))).isEmpty();
      return serversTurn ? RECEIVED_BYTES.number(receiver) : null;
    }

    @Override
    protected void stop(Cancellations.Reason reason) throws ReflectiveOperationException {
      IOException cause = new HttpTimeoutException(OutboundCalls.timeout(reason).getMessage());
      Getters.get(exchange, "cancel", IOException.class, cause);
    }
  }
}
