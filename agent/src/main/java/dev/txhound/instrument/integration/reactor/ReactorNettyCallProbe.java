package dev.txhound.instrument.integration.reactor;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.THIS;
import static dev.txhound.instrument.weave.Operand.argument;
import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.probe.call.AsynchronousCall;
import dev.txhound.instrument.probe.call.OutboundCalls;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.support.reflect.FieldPath;
import dev.txhound.support.reflect.Getters;
import dev.txhound.watch.targets.Target;
import dev.txhound.watch.zombie.Cancellations;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reactor Netty, and so {@code WebClient}. Its call is ended by closing its channel or stream. */
final class ReactorNettyCallProbe {
  /** Set while a thread blocks for a stream, and true for as long as that lasts. */
  private static final ThreadLocal<@Nullable AtomicBoolean> BLOCKS = new ThreadLocal<>();

  private static final String PACKAGE = "reactor.netty.http.client.";
  private static final FieldPath RESPONSE = new FieldPath("responseState");
  private static final FieldPath SEND_STATE = new FieldPath("statusAndHeadersSent");
  private static final FieldPath RESPONSE_READ = new FieldPath("inbound.inboundDone");
  static final int BODY_SENT = 2;

  private ReactorNettyCallProbe() {}

  static void declare(OutboundCalls calls) {
    calls.hooks.add(
        in("reactor.core.publisher.Mono", "block(", "blockOptional("),
        ReactorNettyCallProbe::block);
    calls.hooks.add(
        in("reactor.core.publisher.Flux", "blockFirst(", "blockLast("),
        ReactorNettyCallProbe::block);

    // The handler is all that the caller's thread and the event loop have in common.
    WeakIdentityMap<Exchange> byHandler = new WeakIdentityMap<>();
    calls.hooks.add(
        in(PACKAGE + "HttpConnectionProvider", "acquire(").passing(argument(2)),
        (thread, handler, none) -> {
          if (handler instanceof Supplier && calls.areWatchedOn(thread)) {
            byHandler.put(
                handler, new Exchange(thread, Endpoints.of(((Supplier<?>) handler).get())));
          }
          return null;
        });
    calls.hooks.add(
        in(PACKAGE + "HttpClientConnect$HttpClientHandler", "requestWithBody(")
            .passing(THIS, argument(0)),
        (thread, handler, operations) -> {
          Exchange call = byHandler.remove(requireNonNull(handler));
          if (call != null) {
            call.operations = operations;
            calls.add(call);
          }
          return null;
        });
  }

  private static Hook.@Nullable Exit block(
      ThreadContext thread, @Nullable Object stream, @Nullable Object none) {
    if (thread.work().requestPart() == null) {
      return null;
    }
    AtomicBoolean outer = BLOCKS.get();
    AtomicBoolean blocked = new AtomicBoolean(true);
    Hook.Exit exit =
        (result, failure) -> {
          blocked.set(false);
          BLOCKS.set(outer);
        };
    BLOCKS.set(blocked);
    return exit;
  }

  private static final class Exchange extends AsynchronousCall {
    private final @Nullable Target target;
    private final @Nullable AtomicBoolean callerBlocks;
    volatile @Nullable Object operations;

    Exchange(ThreadContext thread, @Nullable Target target) {
      super(thread.work());
      this.target = target;
      this.callerBlocks = BLOCKS.get();
    }

    @Override
    protected boolean isRunning() throws ReflectiveOperationException {
      return Getters.is(Getters.get(operations, "channel"), "isActive")
          && !RESPONSE_READ.is(operations)
          && !Getters.is(operations, "isInboundDisposed")
          && !Getters.is(operations, "isWebsocket");
    }

    @Override
    protected @Nullable Target target() {
      return target;
    }

    @Override
    protected boolean isAwaited() {
      return callerBlocks != null && callerBlocks.get() && super.isAwaited();
    }

    @Override
    protected @Nullable Object progress() {
      return SEND_STATE.number(operations) >= BODY_SENT && RESPONSE.read(operations) == null
          ? "no answer"
          : null;
    }

    @Override
    protected void stop(Cancellations.Reason reason) throws Exception {
      Object channel = Getters.get(operations, "channel");
      stopOn(
          Getters.get(channel, "eventLoop"),
          () -> isRunning() ? Getters.get(channel, "close") : null);
    }
  }
}
