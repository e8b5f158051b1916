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
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import kotlin.coroutines.CoroutineContext;
import kotlin.coroutines.EmptyCoroutineContext;
import kotlinx.coroutines.BuildersKt;
import kotlinx.coroutines.CoroutineStart;
import kotlinx.coroutines.Deferred;
import kotlinx.coroutines.Dispatchers;
import kotlinx.coroutines.ExecutorsKt;
import kotlinx.coroutines.GlobalScope;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A transaction goes where its coroutine goes. */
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

  private static Suspending.Step expect(boolean open) {
    return plain(() -> assertThat(agentSaysOpen()).isEqualTo(open));
  }
}
