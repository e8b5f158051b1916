package dev.txhound.instrument.integration.quarkus;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.library.Api;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Mark;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** Quarkus. */
@NullMarked
public final class QuarkusIntegration implements Integration {
  private static final String INTERCEPTORS = "io.quarkus.narayana.jta.runtime.interceptor.";

  @Override
  public void fits(Fit fit) {
    fit.range("Quarkus", "io.quarkus:quarkus-narayana-jta,quarkus-mailer")
        .at("2.10.3.Final", "3.37.4");
    fit.range("Mutiny", "io.smallrye.reactive:mutiny").at("1.6.0", "3.3.0");
    fit.range("SmallRye Context Propagation", "io.smallrye:smallrye-context-propagation")
        .at("1.2.2", "2.3.0");
    fit.reads("io.smallrye.mutiny.operators.uni.UniOperatorProcessor", "upstream");
  }

  @Override
  public void describe(Library library) {
    library.proxies(
        "(.+?)(?:_Subclass|_ClientProxy|_ScheduledInvoker_|_Observer_|\\$quarkusrestinvoker\\$).*",
        "$1");
    library.methods("(.+)\\$\\$superforward\\d*", "$1");
    library.classes(Role.TRANSACTION_INTERCEPTOR, INTERCEPTORS + "TransactionalInterceptor");
    library.classes(
        Role.LENDS_CONNECTION, INTERCEPTORS + "TransactionalInterceptorBase.invokeInOurTx");
  }

  @Override
  public void declare(Apis apis) {
    apis.mark(Mark.INTERCEPTS_OWN_CALLS, "", "io.quarkus.");
    apis.add(
            Api.Kind.TEMPLATE, "io.quarkus.narayana.jta.(QuarkusTransaction|TransactionRunner\\w*)")
        .methods("run|call")
        .unlessFrom("suspendingExisting");
    apis.mark(Mark.LAZY, "io.smallrye.mutiny.", "Uni", "Multi", "groups.UniAwait");
    apis.add(Api.Kind.WAIT, "io.smallrye.mutiny.groups.UniAwait").methods("indefinitely|atMost");
    apis.client("io.quarkus.mailer.(reactive.Reactive)?Mailer").methods("send");
  }

  @Override
  public void install(Probes probes) {
    probes.hooks.add(
        HookPoint.in(INTERCEPTORS + "TestTransactionInterceptor", "intercept("),
        (thread, interceptor, none) -> probes.managers.wrapTest(thread.work()));
    probes.hooks.add(
        HookPoint.in(INTERCEPTORS + "TransactionalInterceptorBase", "invokeInCallerTx("),
        (thread, interceptor, none) -> probes.managers.join(thread.work()));
    MutinyProbe.declare(probes);
  }
}
