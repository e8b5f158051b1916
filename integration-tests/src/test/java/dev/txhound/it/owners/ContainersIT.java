package dev.txhound.it.owners;

import static dev.txhound.it.support.Run.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Steps;
import dev.txhound.it.support.XaPool;
import jakarta.transaction.TransactionManager;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Transactional;

/**
 * Transactions that begin with no method of the application's on the stack, or with a shared one.
 */
class ContainersIT {
  private static final String SPRINGS_OPENER =
      DataSourceTransactionManager.class.getName() + ".doBegin";

  @AutoClose private final Remote remote = new Remote();

  @BeforeAll
  static void theLibrariesNeedJava17() throws Exception {
    assumeTrue(Jvm.version() >= 17);
  }

  /** How Spring's manager gets its connection. */
  enum Fetch {
    AT_ONCE,
    LAZILY,
    IN_A_SUBCLASS;

    PlatformTransactionManager manager(DataSource pool) {
      if (this != IN_A_SUBCLASS) {
        return new DataSourceTransactionManager(pool);
      }
      return new DataSourceTransactionManager(pool) {
        @Override
        protected void doBegin(Object transaction, TransactionDefinition definition) {
          super.doBegin(transaction, definition);
        }
      };
    }
  }

  @EnableAsync
  @EnableTransactionManagement
  static class Features {}

  public static class Jobs {
    private final JdbcTemplate jdbc;

    Jobs(DataSource pool) {
      jdbc = new JdbcTemplate(pool);
    }

    private CompletableFuture<Void> work(String url) throws IOException {
      jdbc.execute("SELECT 1");
      if (url != null) {
        Steps.get(url);
      }
      return CompletableFuture.completedFuture(null);
    }

    @Async
    @Transactional
    public CompletableFuture<Void> invoice(String url) throws IOException {
      return work(url);
    }

    @Async
    @Transactional
    public CompletableFuture<Void> reindex(String url) throws IOException {
      return work(url);
    }

    @Async
    @Transactional
    public CompletableFuture<Void> tidy() throws IOException {
      return work(null);
    }
  }

  private static Jobs jobs(Fetch fetch) throws SQLException {
    DataSource pool = Db.Kind.H2.pool(true);
    DataSource source = fetch == Fetch.LAZILY ? new LazyConnectionDataSourceProxy(pool) : pool;
    AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
    context.register(Features.class);
    context.registerBean(PlatformTransactionManager.class, () -> fetch.manager(source));
    context.registerBean(Jobs.class, () -> new Jobs(source));
    context.refresh();
    return context.getBean(Jobs.class);
  }

  private static List<String> openersOfTransactions(Run run) throws Exception {
    return run.rows("transactions").stream()
        .map(row -> Run.method(row.get("site")) + " " + row.get("count"))
        .collect(Collectors.toList());
  }

  @ParameterizedTest
  @EnumSource(Fetch.class)
  void anAsynchronousMethodBeginsItsOwnTransaction(Fetch fetch) throws Exception {
    String url = remote.http();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  Jobs jobs = jobs(fetch);
                  for (int i = 0; i < 2; i++) {
                    jobs.invoice(url).join();
                    jobs.reindex(url).join();
                    jobs.tidy().join();
                  }
                });
    assertThat(run.verdictsByOpener())
        .containsExactlyInAnyOrder(NETWORK + " since invoice", NETWORK + " since reindex");
    assertThat(openersOfTransactions(run))
        .containsExactlyInAnyOrder("invoice 2", "reindex 2", "tidy 2");
  }

  /** The second entry is what the first release with chains printed for this program. */
  @Test
  void aScansEntryCoversItAndSoDoesAnEarlierReleases() throws Exception {
    String url = remote.http();
    String jobs = Jobs.class.getName();
    String call = Steps.class.getName() + ".get";
    Jvm jvm = Jvm.withAgent("mode=block", "baseline=known.txt");
    Path baseline = jvm.folder.resolve("known.txt");
    Files.writeString(baseline, NETWORK + " " + jobs + ".invoice => " + jobs + ".work => " + call);
    jvm.run(
        () -> {
          Jobs known = jobs(Fetch.AT_ONCE);
          known.invoice(url).join();
          assertThat(known.reindex(url))
              .failsWithin(1, TimeUnit.MINUTES)
              .withThrowableThat()
              .withMessageContaining(NETWORK);
        });

    Files.writeString(baseline, NETWORK + " " + SPRINGS_OPENER + " => " + call);
    Run run =
        Jvm.withAgent("mode=block", "baseline=" + baseline)
            .run(() -> jobs(Fetch.AT_ONCE).invoice(url).join());
    assertThat(Run.txhound("check", "--baseline", baseline.toString(), run.logs().toString()))
        .contains("1 known finding");
  }

  /** Runs the steps in a row on a thread that has no frame of the application's beneath them. */
  private static void inContainer(MethodHandle... steps) throws InterruptedException {
    MethodHandle all = MethodHandles.empty(MethodType.methodType(void.class));
    for (MethodHandle step : steps) {
      all = MethodHandles.foldArguments(step.asType(all.type()), all);
    }
    Thread thread = new Thread(MethodHandleProxies.asInterfaceInstance(Runnable.class, all));
    thread.start();
    thread.join();
  }

  private static MethodHandle calling(
      Object receiver, Class<?> type, String method, Object... arguments) throws Exception {
    Method found =
        Stream.of(type.getMethods())
            .filter(one -> one.getName().equals(method))
            .findFirst()
            .orElseThrow();
    return MethodHandles.insertArguments(
        MethodHandles.lookup().unreflect(found).bindTo(receiver), 0, arguments);
  }

  /** Its methods are called by a container, and share their statement and their call. */
  public static class Timers {
    private final DataSource pool;
    private final String url;

    Timers(DataSource pool, String url) {
      this.pool = pool;
      this.url = url;
    }

    private void store() {
      new JdbcTemplate(pool).execute("SELECT 1");
    }

    public void nightly() throws IOException {
      store();
      Steps.get(url);
    }

    public void hourly() throws IOException {
      store();
      Steps.get(url);
    }

    public void quietly() {
      store();
    }
  }

  @Test
  void aTimersTransactionBeginsAtTheMethodThatItsContainerCalls() throws Exception {
    String url = remote.http();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  TransactionManager manager =
                      com.arjuna.ats.jta.TransactionManager.transactionManager();
                  Timers timers =
                      new Timers(
                          XaPool.of(manager, org.h2.Driver.class, "jdbc:h2:mem:timers"), url);
                  for (String timer : List.of("nightly", "hourly", "quietly")) {
                    inContainer(
                        calling(manager, TransactionManager.class, "begin"),
                        calling(timers, Timers.class, timer),
                        calling(manager, TransactionManager.class, "commit"));
                  }
                });
    assertThat(run.verdictsByOpener())
        .containsExactlyInAnyOrder(NETWORK + " since nightly", NETWORK + " since hourly");
    assertThat(openersOfTransactions(run))
        .containsExactlyInAnyOrder("nightly 1", "hourly 1", "quietly 1");
  }

  /** Nothing declares these, so they begin in the library. */
  @Test
  void oneListenersEntryDoesNotCoverAnothers() throws Exception {
    String url = remote.http();
    Run first = Jvm.withAgent().run(() -> listen(url, "nightly"));
    Path baseline =
        Files.writeString(
            first.folder.resolve("known.txt"), Run.txhound("baseline", first.logs().toString()));
    Jvm.withAgent("mode=fail", "baseline=" + baseline).run(() -> listen(url, "nightly"));
    Jvm.withAgent("mode=fail", "baseline=" + baseline)
        .exitingWith(3)
        .run(() -> listen(url, "hourly"));
  }

  private static void listen(String url, String listener) throws Exception {
    DataSource pool = Db.Kind.H2.pool(true);
    Timers listeners = new Timers(pool, url);
    inContainer(
        calling(
            new DataSourceTransactionManager(pool),
            PlatformTransactionManager.class,
            "getTransaction",
            TransactionDefinition.withDefaults()),
        calling(listeners, Timers.class, listener));
  }
}
