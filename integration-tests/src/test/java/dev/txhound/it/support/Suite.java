package dev.txhound.it.support;

import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs a class of JUnit tests in a JVM of its own, under the agent. */
public final class Suite {
  private static final String FAILED = "failed: ";
  private static final String PASSED = "passed: ";

  private Suite() {}

  public static Run run(Jvm jvm, Class<?> tests) throws Exception {
    return jvm.run(
        () ->
            LauncherFactory.create(
                    LauncherConfig.builder()
                        .enableTestExecutionListenerAutoRegistration(false)
                        .build())
                .execute(
                    LauncherDiscoveryRequestBuilder.request()
                        .selectors(DiscoverySelectors.selectClass(tests))
                        .enableImplicitConfigurationParameters(false)
                        .configurationParameter("junit.jupiter.execution.parallel.enabled", "true")
                        .configurationParameter(
                            "junit.jupiter.execution.parallel.config.strategy", "fixed")
                        .configurationParameter(
                            "junit.jupiter.execution.parallel.config.fixed.parallelism", "3")
                        .configurationParameter(
                            "junit.jupiter.testmethod.order.default",
                            "org.junit.jupiter.api.MethodOrderer$MethodName")
                        .build(),
                    new Printer()));
  }

  /** Those whose failure is a finding. Any other failure is one of the calling test. */
  public static List<String> failed(Run run) {
    List<String> failures = lines(run, FAILED);
    assertThat(failures).as(run.out).allMatch(line -> line.contains(" AssertionError txhound: "));
    return failures.stream().map(line -> line.split(" ", 2)[0]).collect(toList());
  }

  public static List<String> passed(Run run) {
    return lines(run, PASSED);
  }

  private static List<String> lines(Run run, String start) {
    return run.out
        .lines()
        .filter(line -> line.startsWith(start))
        .map(line -> line.substring(start.length()))
        .sorted()
        .collect(toList());
  }

  private static final class Printer implements TestExecutionListener {
    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
      String name = test.getDisplayName().replaceFirst("\\(.*", "").replaceFirst(".*\\$", "");
      Throwable failure = result.getThrowable().orElse(null);
      if (failure != null) {
        System.out.println(
            FAILED + name + " " + failure.getClass().getSimpleName() + " " + failure.getMessage());
        failure.printStackTrace(System.out);
      } else if (test.isTest()) {
        System.out.println(PASSED + name);
      }
    }
  }
}
