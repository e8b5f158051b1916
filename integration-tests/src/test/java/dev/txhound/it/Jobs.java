package dev.txhound.it;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Db.sql;
import static dev.txhound.it.support.Steps.get;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Scenario;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import javax.sql.DataSource;
import net.javacrumbs.shedlock.core.DefaultLockingTaskExecutor;
import net.javacrumbs.shedlock.core.LockConfiguration;
import net.javacrumbs.shedlock.provider.jdbctemplate.JdbcTemplateLockProvider;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobExecutionContext;
import org.quartz.Scheduler;
import org.quartz.TriggerBuilder;
import org.quartz.impl.StdSchedulerFactory;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.configuration.support.MapJobRegistry;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.launch.support.TaskExecutorJobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.repository.support.JdbcJobRepositoryFactoryBean;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.ChunkOrientedStepBuilder;
import org.springframework.batch.infrastructure.item.ItemReader;
import org.springframework.batch.infrastructure.item.database.JdbcCursorItemReader;
import org.springframework.batch.infrastructure.item.file.FlatFileItemReader;
import org.springframework.batch.infrastructure.item.file.FlatFileItemWriter;
import org.springframework.core.io.FileSystemResource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;
import org.springframework.kafka.listener.MessageListener;
import org.springframework.transaction.support.TransactionTemplate;

/** The programs of {@link BackgroundWorkIT}. */
final class Jobs {
  private static final CountDownLatch ran = new CountDownLatch(1);

  private Jobs() {}

  private static DataSource database(String setUp) throws SQLException {
    DataSource pool = Db.Kind.H2.pool(true);
    new JdbcTemplate(pool).execute(setUp);
    return pool;
  }

  private static void unchecked(Scenario work) {
    try {
      work.run();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  static void batch(Scenario perItem) throws Exception {
    DataSource pool =
        database("RUNSCRIPT FROM 'classpath:org/springframework/batch/core/schema-h2.sql'");
    DataSourceTransactionManager transactions = new DataSourceTransactionManager(pool);
    JdbcJobRepositoryFactoryBean factory = new JdbcJobRepositoryFactoryBean();
    factory.setDataSource(pool);
    factory.setTransactionManager(transactions);
    factory.afterPropertiesSet();
    JobRepository repository = factory.getObject();

    FlatFileItemReader<String> file = new FlatFileItemReader<>((line, number) -> line);
    file.setResource(new FileSystemResource(Files.writeString(Path.of("in.csv"), "1\n2\n3\n")));
    ItemReader<String> cursor =
        new JdbcCursorItemReader<>(
            pool, "SELECT x FROM system_range(1, 3)", (row, number) -> row.getString(1));
    List<Step> steps = new ArrayList<>();
    for (ItemReader<String> reader : List.of(file, cursor)) {
      String name = "step" + steps.size();
      steps.add(
          new ChunkOrientedStepBuilder<String, String>(name, repository, 2)
              .transactionManager(transactions)
              .reader(reader)
              .processor(
                  item -> {
                    perItem.run();
                    return item;
                  })
              .writer(new FlatFileItemWriter<>(new FileSystemResource(name + ".csv"), item -> item))
              .build());
    }
    TaskExecutorJobOperator operator = new TaskExecutorJobOperator();
    operator.setJobRepository(repository);
    operator.setJobRegistry(new MapJobRegistry());
    operator.afterPropertiesSet();
    var job =
        new org.springframework.batch.core.job.builder.JobBuilder("copy", repository)
            .start(steps.get(0))
            .next(steps.get(1))
            .build();
    assertThat(operator.start(job, new JobParameters()).getStatus())
        .isEqualTo(BatchStatus.COMPLETED);
    assertThat(Path.of("step1.csv")).hasContent("1\n2\n3");
  }

  public static final class CallsOut implements Job {
    @Override
    public void execute(JobExecutionContext context) {
      unchecked(() -> get(context.getMergedJobDataMap().getString("url")));
      ran.countDown();
    }
  }

  static void quartz(String url) throws Exception {
    database("RUNSCRIPT FROM 'classpath:org/quartz/impl/jdbcjobstore/tables_h2.sql'");
    Properties settings = new Properties();
    settings.put("org.quartz.threadPool.threadCount", "1");
    settings.put("org.quartz.jobStore.class", "org.quartz.impl.jdbcjobstore.JobStoreTX");
    settings.put("org.quartz.jobStore.dataSource", "shop");
    settings.put("org.quartz.dataSource.shop.provider", "hikaricp");
    settings.put("org.quartz.dataSource.shop.driver", "org.h2.Driver");
    settings.put("org.quartz.dataSource.shop.URL", Db.Kind.H2.url());
    Scheduler scheduler = new StdSchedulerFactory(settings).getScheduler();
    scheduler.scheduleJob(
        JobBuilder.newJob(CallsOut.class).usingJobData("url", url).build(),
        TriggerBuilder.newTrigger().startNow().build());
    scheduler.start();
    ran.await();
    scheduler.shutdown(true);
  }

  static void shedLock(String url, boolean inTransaction) throws Exception {
    DataSource pool =
        database(
            "CREATE TABLE shedlock (name varchar(64) PRIMARY KEY, lock_until timestamp, locked_at timestamp, locked_by varchar(255))");
    DefaultLockingTaskExecutor locks =
        new DefaultLockingTaskExecutor(new JdbcTemplateLockProvider(pool));
    Runnable call = () -> unchecked(() -> get(url));
    Runnable locked =
        () ->
            locks.executeWithLock(
                call,
                new LockConfiguration(
                    Instant.now(), "nightly", Duration.ofMinutes(1), Duration.ZERO));
    if (inTransaction) {
      new TransactionTemplate(new DataSourceTransactionManager(pool))
          .executeWithoutResult(status -> locked.run());
    } else {
      locked.run();
    }
  }

  private static KafkaProducer<String, String> producer(int broker) {
    return new KafkaProducer<>(
        Map.of("bootstrap.servers", "localhost:" + broker),
        new StringSerializer(),
        new StringSerializer());
  }

  static void listen(int broker, Scenario perMessage) throws Exception {
    String topic = "orders-" + ProcessHandle.current().pid();
    producer(broker).send(new ProducerRecord<>(topic, "1")).get();
    DataSource pool = database("SELECT 1");
    TransactionTemplate transactions =
        new TransactionTemplate(new DataSourceTransactionManager(pool));
    ContainerProperties properties = new ContainerProperties(topic);
    properties.setGroupId(topic);
    properties.setMessageListener(
        (MessageListener<String, String>)
            message -> {
              transactions.executeWithoutResult(
                  status -> {
                    new JdbcTemplate(pool).update("DELETE FROM orders");
                    unchecked(perMessage);
                  });
              ran.countDown();
            });
    var consumers =
        new DefaultKafkaConsumerFactory<>(
            Map.of("bootstrap.servers", "localhost:" + broker, "auto.offset.reset", "earliest"),
            new StringDeserializer(),
            new StringDeserializer());
    var container = new KafkaMessageListenerContainer<>(consumers, properties);
    container.start();
    ran.await();
    container.stop();
  }

  static void relay(int broker) throws Exception {
    DataSource pool =
        database("CREATE TABLE outbox AS SELECT 'paid' AS message FROM system_range(1, 3)");
    try (KafkaProducer<String, String> producer = producer(broker);
        Connection c = pool.getConnection()) {
      c.setAutoCommit(false);
      for (ResultSet rows =
              c.createStatement().executeQuery("SELECT message FROM outbox FOR UPDATE");
          rows.next(); ) {
        producer.send(new ProducerRecord<>("outbox", rows.getString(1))).get();
      }
      producer.flush();
      sql(c, "DELETE FROM outbox");
      c.commit();
    }
  }
}
