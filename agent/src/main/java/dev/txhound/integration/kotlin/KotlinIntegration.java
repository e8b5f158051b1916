package dev.txhound.integration.kotlin;

import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.argument;

import dev.txhound.integration.Integration;
import dev.txhound.integration.Probes;
import dev.txhound.library.Library;
import dev.txhound.library.Role;
import dev.txhound.work.Coroutines;

/** Kotlin and its coroutines. */
public final class KotlinIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.testedWith("1.11.0");
    library.classes(Role.THREAD_API, "kotlin.concurrent.");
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
  public void install(Probes probes) {
    Coroutines coroutines = new Coroutines(new CoroutineIdentity());
    probes.work.resumes(
        in("kotlin.coroutines.jvm.internal.BaseContinuationImpl", "resumeWith("),
        coroutines,
        step -> !isGenerator(step));
    // Such a start runs the first step with no resumeWith. Its last argument is the coroutine.
    String undispatched = "kotlinx.coroutines.intrinsics.UndispatchedKt";
    probes.work.resumes(
        in(undispatched, "startCoroutineUndispatched(Lkotlin/jvm/functions/Function2;")
            .passing(argument(2)),
        coroutines,
        step -> true);
  }

  /** The block of a {@code sequence} runs only for its consumer, whose work it is part of. */
  private static boolean isGenerator(Object step) {
    return step.getClass()
        .getSuperclass()
        .getName()
        .startsWith("kotlin.coroutines.jvm.internal.Restricted");
  }
}
