package dev.txhound.it.gate;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInfo;
import org.springframework.test.context.TestContextManager;

/** Does what Spring's own extension does, which needs JUnit 6. {@link BuildsIT} runs that one. */
abstract class UnderSpring {
  private final TestContextManager spring = new TestContextManager(getClass());

  @BeforeEach
  void prepare(TestInfo test) throws Exception {
    spring.prepareTestInstance(this);
    spring.beforeTestMethod(this, test.getTestMethod().orElseThrow());
  }

  @AfterEach
  void finish(TestInfo test) throws Exception {
    spring.afterTestMethod(this, test.getTestMethod().orElseThrow(), null);
  }
}
