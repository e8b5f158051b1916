package dev.txhound.it;

import static dev.txhound.it.support.Steps.await;

import com.zaxxer.hikari.HikariDataSource;
import dev.txhound.it.support.Db;
import java.util.Map;
import org.flowable.engine.ProcessEngine;
import org.flowable.engine.impl.cfg.StandaloneProcessEngineConfiguration;
import org.flowable.http.common.impl.apache.ApacheHttpComponentsFlowableHttpClient;
import org.flowable.http.common.impl.apache.client5.ApacheHttpComponents5FlowableHttpClient;

/** One HTTP task, run by the engine's own job executor with no code of the application's. */
final class FlowableProcess {
  private FlowableProcess() {}

  static void run(String url, int apacheVersion, boolean parallel) throws Exception {
    StandaloneProcessEngineConfiguration configuration = new StandaloneProcessEngineConfiguration();
    HikariDataSource pool = Db.Kind.H2.pool(true);
    pool.setMaximumPoolSize(10);
    configuration
        .setDataSource(pool)
        .setDatabaseSchemaUpdate("true")
        .setAsyncExecutorActivate(true);

    configuration.setDisableIdmEngine(true).setDisableEventRegistry(true);
    var http = configuration.getHttpClientConfig();
    http.setDefaultParallelInSameTransaction(parallel);
    http.setHttpClient(
        apacheVersion == 4
            ? new ApacheHttpComponentsFlowableHttpClient(http)
            : new ApacheHttpComponents5FlowableHttpClient(http));
    ProcessEngine engine = configuration.buildProcessEngine();
    engine
        .getRepositoryService()
        .createDeployment()
        .addClasspathResource("http-task.bpmn20.xml")
        .deploy();
    engine.getRuntimeService().startProcessInstanceByKey("pay", Map.of("url", url));
    await(() -> engine.getRuntimeService().createProcessInstanceQuery().count() == 0);
    engine.close();
  }
}
