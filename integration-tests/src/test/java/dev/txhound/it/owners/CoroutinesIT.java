package dev.txhound.it.owners;

import static dev.txhound.it.owners.Suspending.block;
import static dev.txhound.it.owners.Suspending.delay;
import static dev.txhound.it.owners.Suspending.plain;
import static dev.txhound.it.owners.Suspending.withContext;
import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Db.update;
import static dev.txhound.it.support.Run.FILE;
import static dev.txhound.it.support.Steps.agentSaysOpen;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.ShortClassPath;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import kotlin.Unit;
import kotlin.coroutines.Continuation;
import kotlin.coroutines.CoroutineContext;
import kotlin.coroutines.EmptyCoroutineContext;
import kotlin.coroutines.jvm.internal.RestrictedSuspendLambda;
import kotlin.jvm.functions.Function2;
import kotlin.sequences.SequenceScope;
import kotlin.sequences.SequencesKt;
import kotlinx.coroutines.BuildersKt;
import kotlinx.coroutines.CoroutineStart;
import kotlinx.coroutines.Deferred;
import kotlinx.coroutines.Dispatchers;
import kotlinx.coroutines.ExecutorsKt;
import kotlinx.coroutines.GlobalScope;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A transaction goes where its coroutine goes. */
@ShortClassPath(ShortClassPath.KOTLIN)
class CoroutinesIT {
  @ParameterizedTest
  @EnumSource(names = {"DEFAULT", "UNDISPATCHED"})
  void itFollowsItsCoroutineAndSparesTheOthersOnItsThread(CoroutineStart start) throws Exception {
    Run run =
        Jvm.withAgent("mode=block")
            .run(
                () -> {
                  Connection c = Db.Kind.H2.connect();
                  c.setAutoCommit(false);
                  CoroutineContext thread = ExecutorsKt.from(Executors.newSingleThreadExecutor());
                  Suspending holder =
                      block(
                          plain(() -> update(c)),
                          delay(),
                          expect(true),
                          withContext(Dispatchers.getIO(), expect(true), delay(), expect(true)),
                          expect(true),
                          withContext(Dispatchers.getIO(), plain(() -> update(c))),
                          expect(true),
                          plain(c::commit),
                          expect(false));
                  Suspending bystander =
                      block(expect(false), delay(), expect(false), delay(), expect(false));
                  List<Deferred<Object>> both = new ArrayList<>();
                  BuildersKt.runBlocking(
                      thread,
                      block(
                          plain(
                              () ->
                                  both.add(
                                      BuildersKt.async(
                                          GlobalScope.INSTANCE, thread, start, holder))),
                          expect(false),
                          plain(
                              () ->
                                  both.add(
                                      BuildersKt.async(
                                          GlobalScope.INSTANCE, thread, start, bystander))),
                          parent -> both.get(0).await(parent),
                          parent -> both.get(1).await(parent)));
                  // A thread that blocks for a coroutine keeps its own transaction waiting.
                  inTransaction(
                      c,
                      () ->
                          BuildersKt.runBlocking(
                              EmptyCoroutineContext.INSTANCE, block(delay(), expect(true))));
                });
    assertThat(run.findings())
        .isNotEmpty()
        .allMatch(finding -> finding.get("rule").asText().equals(FILE));
  }

  @Test
  void aTransactionThatASequenceOpensIsItsConsumers() throws Exception {
    Jvm.withAgent("mode=block")
        .run(
            () -> {
              Connection c = Db.Kind.H2.connect();
              c.setAutoCommit(false);
              assertThat(agentSaysOpen()).isFalse();
              assertThat(SequencesKt.iterator(new Rows(c, null)).hasNext()).isFalse();
              assertThat(agentSaysOpen()).isTrue();
            })
        .onlyFinding(FILE);
  }

  /** What the compiler makes of the block of a {@code sequence}. */
  @SuppressWarnings("unchecked")
  private static final class Rows extends RestrictedSuspendLambda
      implements Function2<SequenceScope<? super Object>, Continuation<? super Unit>, Object> {
    private final Connection connection;

    Rows(Connection connection, Continuation<?> consumer) {
      super(2, (Continuation<Object>) consumer);
      this.connection = connection;
    }

    @Override
    public Continuation<Unit> create(Object scope, Continuation<?> consumer) {
      return (Continuation<Unit>) (Continuation<?>) new Rows(connection, consumer);
    }

    @Override
    public Object invoke(SequenceScope<? super Object> scope, Continuation<? super Unit> consumer) {
      return invokeSuspend(Unit.INSTANCE);
    }

    @Override
    protected Object invokeSuspend(Object result) {
      try {
        update(connection);
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
      return Unit.INSTANCE;
    }
  }

  private static Suspending.Step expect(boolean open) {
    return plain(() -> assertThat(agentSaysOpen()).isEqualTo(open));
  }
}
