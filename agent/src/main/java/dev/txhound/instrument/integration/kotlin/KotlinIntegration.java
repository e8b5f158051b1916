package dev.txhound.instrument.integration.kotlin;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.instrument.weave.Operand.field;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.work.CoroutineHooks;
import dev.txhound.instrument.probe.work.WakeHooks;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.library.Api;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** Kotlin and its coroutines. */
@NullMarked
public final class KotlinIntegration implements Integration {
  private static final String RUNNER = "kotlin.coroutines.jvm.internal.BaseContinuationImpl";
  private static final String PACKAGE = "kotlinx.coroutines.";

  /** The block of a {@code sequence} runs only for its consumer, whose work it is part of. */
  private static final ClassValue<Boolean> GENERATORS =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> step) {
          return step.getSuperclass()
              .getName()
              .startsWith("kotlin.coroutines.jvm.internal.Restricted");
        }
      };

  @Override
  public void fits(Fit fit) {
    fit.range("Kotlin", "org.jetbrains.kotlin:kotlin-stdlib").at("1.6.21", "2.4.21");
    fit.range(
            "Kotlin's coroutines",
            "org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm,kotlinx-coroutines-jdk8,kotlinx-coroutines-reactive,kotlinx-coroutines-reactor")
        .at("1.6.1", "1.8.1", "1.9.0", "1.11.0")
        .before("1.9.0", ".resumeImpl(", "SemaphoreImpl")
        .since("1.9.0", "resumeImpl$kotlinx", "SemaphoreAndMutexImpl");
    fit.reads(RUNNER, "completion.getContext().get(Key)");
    fit.reads(PACKAGE + "internal.ScopeCoroutine", "uCont");
    fit.reads(PACKAGE + "Job", "Key");
    fit.texts("COROUTINE_SUSPENDED");
  }

  @Override
  public void describe(Library library) {
    library.classes(Role.THREAD_API, "kotlin.concurrent.");
    library.inlines("kt", "KotlinDebug");
    library.closures(".+\\$\\$inlined.*");
    // A lambda's class is named after the function that it stands in, which begins in lower case as
    // a rule.
    library.methods(
        "(.*\\.[^.]+?|[^.]+?)\\$([a-z][^.$]*)(?:\\$[^.]*)?\\$\\d+#invoke(?:Suspend)?(?:\\$.*)?",
        "$1#$2");
    library.methods("(.+?)\\$([^.$]*[^.$\\d])(?:\\$\\d+)+#invokeSuspend(?:\\$.*)?", "$1#$2");
    library.methods("(.+?)(?:\\$\\d+)+#invokeSuspend(?:\\$.*)?", "$1#<init>");
    library.methods("(.+#.+?)\\$(?:lambda.*|suspendImpl|default)", "$1");
  }

  @Override
  public void declare(Apis apis) {
    apis.add(Api.Kind.INVOKES, "kotlin.jvm.functions.Function\\d+").methods("invoke");
    apis.add(Api.Kind.RUNS_CALLBACKS, "kotlin.(collections|sequences).\\w+Kt").methods(".+");
    apis.add(Api.Kind.RUNS_CALLBACKS, PACKAGE + "BuildersKt")
        .methods("(runBlocking|withContext).*");
    apis.add(Api.Kind.RUNS_CALLBACKS, PACKAGE + "(CoroutineScope|Timeout)Kt")
        .methods("coroutineScope|withTimeout.*");
    apis.add(
            Api.Kind.WAIT,
            PACKAGE + "(Deferred|Job|AwaitKt|future.FutureKt|reactor.MonoKt|reactive.AwaitKt)")
        .methods("(await|join)\\w*");
    apis.files("kotlin.io.FilesKt")
        .methods("(read|write|append)(Text|Bytes|Lines).*|forEachLine.*|copyTo.*");
  }

  @Override
  public void install(Probes probes) {
    CoroutineHooks coroutines =
        new CoroutineHooks(probes.hooks, probes.rules, new CoroutineIdentity(), RUNNER);
    coroutines.resumes(in(RUNNER, "resumeWith("), step -> !GENERATORS.get(step.getClass()));
    // Such a start runs the first step with no resumeWith. Its last argument is the coroutine.
    String undispatched = "kotlinx.coroutines.intrinsics.UndispatchedKt";
    coroutines.resumes(
        in(undispatched, "startCoroutineUndispatched(Lkotlin/jvm/functions/Function2;")
            .passing(argument(2)),
        step -> true);
    coroutines.starts(
        in(PACKAGE + "AbstractCoroutine", "start(Lkotlinx/coroutines/CoroutineStart;"),
        started -> started.getClass().getName().equals(PACKAGE + "BlockingCoroutine"));
    declareWaits(coroutines);
    declareWakeUps(probes.work.wakes);
  }

  private static void declareWaits(CoroutineHooks on) {
    Predicate<@Nullable Object> isSuspension =
        result -> result instanceof Enum && ((Enum<?>) result).name().equals("COROUTINE_SUSPENDED");
    on.suspends(in(PACKAGE + "CancellableContinuationImpl", "getResult("), isSuspension);
    on.suspends(in("kotlin.coroutines.SafeContinuation", "getOrThrow("), isSuspension);
    HookPoint<Object, Void> joins = in(PACKAGE + "JobSupport", "awaitInternal", "join(");
    on.suspends(joins, isSuspension);
    on.awaits(joins);
    on.awaits(in(PACKAGE + "AwaitAll", "await(").passing(field("deferreds")).findingNoViolation());
    on.maySuspend(in(PACKAGE + "CoroutineScopeKt", "coroutineScope("));
  }

  private static void declareWakeUps(WakeHooks on) {
    String dispatch = "(Lkotlin/coroutines/CoroutineContext;Ljava/lang/Runnable;)V";
    on.submits(
        HookPoint.inClassesWith(List.of(dispatch), "dispatch" + dispatch).passing(argument(1)));
    on.runs(in(PACKAGE + "DispatchedTask", "run("));
    on.signals(in(PACKAGE + "JobSupport", "makeCompleting"));
    on.signals(
        in(
                PACKAGE + "CancellableContinuationImpl",
                "resumeImpl(",
                "resumeImpl$kotlinx",
                "tryResumeImpl(")
            .ifPresent());
    on.unlocks(in(PACKAGE + "sync.MutexImpl", "unlock("));
    on.unlocks(in(PACKAGE + "sync.SemaphoreImpl", "release(").ifPresent());
    on.unlocks(in(PACKAGE + "sync.SemaphoreAndMutexImpl", "release("));
  }
}
