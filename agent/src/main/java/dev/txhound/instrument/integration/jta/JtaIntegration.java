package dev.txhound.instrument.integration.jta;

import static dev.txhound.instrument.weave.HookPoint.inClassesWith;
import static dev.txhound.instrument.weave.Operand.THIS;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.transaction.TransactionManagers;
import dev.txhound.support.library.Api;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Mark;
import dev.txhound.support.library.Role;
import dev.txhound.watch.track.Outcome;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * Jakarta Transactions under both of its names, in whatever class implements it, and the standards
 * that declare them.
 */
@NullMarked
public final class JtaIntegration implements Integration {
  private static final List<String> APIS = List.of("jakarta", "javax");

  private enum Kind {
    MANAGER,
    TRANSACTION,
    OTHER
  }

  private final ClassValue<Kind> kinds =
      new ClassValue<>() {
        @Override
        protected Kind computeValue(Class<?> type) {
          for (String api : APIS) {
            String name =
                type.getName().startsWith(api) ? type.getName().substring(api.length()) : "";
            if (name.equals(".transaction.TransactionManager")
                || name.equals(".transaction.UserTransaction")) {
              return Kind.MANAGER;
            } else if (name.equals(".transaction.Transaction")) {
              return Kind.TRANSACTION;
            }
          }
          Kind inherited = type.getSuperclass() == null ? Kind.OTHER : get(type.getSuperclass());
          for (Class<?> implemented : type.getInterfaces()) {
            inherited = inherited == Kind.OTHER ? get(implemented) : inherited;
          }
          return inherited;
        }
      };

  @Override
  public void fits(Fit fit) {
    fit.range("Jakarta EE's API")
        .in("jakarta.platform:jakarta.jakartaee-api")
        .at("8.0.0", "9.0.0", "9.1.0", "10.0.0")
        // Its jar is empty from here on.
        .in(
            "jakarta.annotation:jakarta.annotation-api:3.0.0",
            "jakarta.ejb:jakarta.ejb-api:4.0.1",
            "jakarta.enterprise.concurrent:jakarta.enterprise.concurrent-api:3.1.1",
            "jakarta.inject:jakarta.inject-api:2.0.1",
            "jakarta.interceptor:jakarta.interceptor-api:2.2.0",
            "jakarta.persistence:jakarta.persistence-api:3.2.0",
            "jakarta.transaction:jakarta.transaction-api:2.0.1")
        .at("11.0.0")
        .before("9.0.0", "javax.")
        .since("9.0.0", "jakarta.")
        .since("10.0.0", "concurrent.Asynchronous")
        .since("11.0.0", "InTransaction");
    fit.range("Narayana", "org.jboss.narayana.jta:narayana-jta")
        .at("5.12.6.Final", "6.0.0.Final", "7.3.4.Final")
        .before("6.0.0.Final", "Ljavax/")
        .since("6.0.0.Final", "Ljakarta/");
  }

  @Override
  public void describe(Library library) {
    for (String api : APIS) {
      library.classes(Role.INVOCATION, api + ".interceptor.InvocationContext");
    }
  }

  @Override
  public void declare(Apis apis) {
    for (String api : APIS) {
      apis.mark(Mark.TRANSACTIONAL, api, ".transaction.Transactional", ".ejb.TransactionAttribute");
      apis.mark(
          Mark.TRANSACTIONAL_BY_DEFAULT,
          api + ".ejb.",
          "Stateless",
          "Stateful",
          "Singleton",
          "MessageDriven");
      apis.mark(Mark.MANAGED_BY_HAND, api, ".ejb.TransactionManagement");
      apis.mark(Mark.ASYNCHRONOUS, api, ".ejb.Asynchronous");
      apis.mark(
          Mark.LIFECYCLE,
          api,
          ".annotation.PostConstruct",
          ".annotation.PreDestroy",
          ".annotation.Resource",
          ".inject.Inject",
          ".ejb.EJB",
          ".persistence.PersistenceContext");
    }
    apis.mark(Mark.ASYNCHRONOUS, "jakarta.", "enterprise.concurrent.Asynchronous");
    apis.add(Api.Kind.TEMPLATE, "jakarta.persistence.EntityManagerFactory")
        .methods("(run|call)InTransaction");
  }

  @Override
  public void install(Probes probes) {
    List<String> types = new ArrayList<>();
    List<String> resumes = new ArrayList<>();
    for (String api : APIS) {
      for (String type : List.of("SystemException", "TransactionManager", "UserTransaction")) {
        types.add(api + "/transaction/" + type);
      }
      resumes.add("resume(L" + api + "/transaction/Transaction;)V");
      probes.hooks.expectSubtypesOf(
          api + ".transaction.TransactionManager",
          api + ".transaction.UserTransaction",
          api + ".transaction.Transaction");
    }
    TransactionManagers managers = probes.managers;
    probes.hooks.add(
        inClassesWith(types, "begin()V"),
        (thread, manager, none) ->
            isManager(manager, probes) ? managers.begin(thread, manager) : null);
    probes.hooks.add(
        inClassesWith(types, "getTransaction()L"),
        (thread, manager, none) ->
            isManager(manager, probes) ? managers.giveHandle(thread.work()) : null);
    probes.hooks.add(
        inClassesWith(types, "suspend()L"),
        (thread, manager, none) ->
            isManager(manager, probes) ? managers.suspend(thread.work()) : null);
    probes.hooks.add(
        inClassesWith(types, resumes.toArray(new String[0])).passing(THIS, argument(0)),
        (thread, manager, handle) ->
            isManager(manager, probes) ? managers.resume(thread, handle) : null);
    probes.hooks.add(inClassesWith(types, "commit()V"), ends(probes, Outcome.COMMIT));
    probes.hooks.add(inClassesWith(types, "rollback()V"), ends(probes, Outcome.ROLLBACK));
  }

  private Hook<Object, Void> ends(Probes probes, Outcome outcome) {
    return (thread, subject, none) -> {
      if (isManager(subject, probes)) {
        return probes.managers.end(thread.work(), null, outcome);
      }
      return subject != null && kinds.get(subject.getClass()) == Kind.TRANSACTION
          ? probes.managers.end(thread.work(), subject, outcome)
          : null;
    };
  }

  private boolean isManager(@Nullable Object subject, Probes probes) {
    return subject != null
        && kinds.get(subject.getClass()) == Kind.MANAGER
        && !probes.libraries.has(Role.MOCK, subject.getClass());
  }
}
