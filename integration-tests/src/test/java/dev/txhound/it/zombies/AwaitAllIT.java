package dev.txhound.it.zombies;

import static dev.txhound.it.owners.Suspending.block;
import static dev.txhound.it.owners.Suspending.plain;
import static dev.txhound.it.zombies.Queries.A_WHILE;
import static dev.txhound.it.zombies.Queries.FOR_EVER;
import static dev.txhound.it.zombies.Queries.awaitRunning;
import static dev.txhound.it.zombies.Queries.cancellations;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.OtherVersions;
import dev.txhound.it.support.Run;
import java.util.List;
import kotlin.coroutines.Continuation;
import kotlin.coroutines.EmptyCoroutineContext;
import kotlinx.coroutines.AwaitKt;
import kotlinx.coroutines.BuildersKt;
import kotlinx.coroutines.CoroutineStart;
import kotlinx.coroutines.Deferred;
import kotlinx.coroutines.Dispatchers;
import kotlinx.coroutines.GlobalScope;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A response depends on the coroutines that its handler gives to {@code awaitAll}. */
@Tag("libraries")
class AwaitAllIT {
  @ParameterizedTest
  @ValueSource(strings = {"1.6.1", "1.11.0"})
  void aHangUpStopsTheirQueriesAndNotThoseOfOtherChildren(String version) throws Exception {
    String jar = "org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm:" + version;
    Run run =
        WebServer.JDK
            .jvm("zombies=cancel")
            .classPath(OtherVersions.classPathWith(jar, "kotlinx-coroutines-core-jvm"))
            .run(
                () -> {
                  Queries awaited = new Queries();
                  Queries forgotten = new Queries();
                  WebServer.JDK.start(
                      (path, reply) ->
                          BuildersKt.runBlocking(
                              EmptyCoroutineContext.INSTANCE,
                              block(parent -> answer(awaited, forgotten, parent))));
                  try (Client leaving = Client.plain().get("/listings")) {
                    awaitRunning(3);
                  }
                  awaited.expectCancelled();
                  forgotten.expectFinished();
                });
    assertThat(cancellations(run)).containsOnlyKeys("client-gone");
    assertThat(run.err).doesNotContain("AwaitAll");
  }

  private static Object answer(Queries awaited, Queries forgotten, Continuation<Object> parent) {
    Deferred<Object> unused = start(forgotten, 5 * A_WHILE);
    return AwaitKt.awaitAll(List.of(start(awaited, FOR_EVER), start(awaited, FOR_EVER)), parent);
  }

  private static Deferred<Object> start(Queries queries, int millis) {
    return BuildersKt.async(
        GlobalScope.INSTANCE,
        Dispatchers.getIO(),
        CoroutineStart.DEFAULT,
        block(plain(() -> queries.sleep(millis))));
  }
}
