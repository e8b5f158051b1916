package dev.txhound.maven;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.maven.execution.AbstractExecutionListener;
import org.apache.maven.execution.ExecutionEvent;
import org.apache.maven.execution.ExecutionListener;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.jspecify.annotations.Nullable;

/** Follows the goals that run tests, and the end of the build. It passes every event on. */
final class BuildListener implements InvocationHandler {
  private final Map<MojoExecution, TestRun> running = new ConcurrentHashMap<>();
  private final Build build;
  private final ExecutionListener next;

  private BuildListener(Build build, ExecutionListener next) {
    this.build = build;
    this.next = next;
  }

  /** As a proxy, it also passes on the events that a newer Maven has. */
  static void add(Build build, MavenExecutionRequest request) {
    ExecutionListener next =
        Objects.requireNonNullElseGet(
            request.getExecutionListener(), AbstractExecutionListener::new);
    request.setExecutionListener(
        (ExecutionListener)
            Proxy.newProxyInstance(
                BuildListener.class.getClassLoader(),
                new Class<?>[] {ExecutionListener.class},
                new BuildListener(build, next)));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (method.getParameterCount() == 1 && arguments[0] instanceof ExecutionEvent) {
      ExecutionEvent event = (ExecutionEvent) arguments[0];
      try {
        follow(event);
      } catch (MojoFailureException | IOException e) {
        event.getSession().getResult().addException(e);
      }
    }
    try {
      return method.invoke(next, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private void follow(ExecutionEvent event) throws IOException, MojoFailureException {
    switch (event.getType()) {
      case MojoStarted:
        String flags = build.flagsOf(event.getProject());
        if (flags != null && TestRun.isOne(event.getMojoExecution())) {
          TestRun run = new TestRun(event);
          run.addToArgLine(flags);
          running.put(event.getMojoExecution(), run);
          build.testsStart(event.getProject());
        }
        break;
      case MojoSucceeded:
      case MojoFailed:
        TestRun ended = running.remove(event.getMojoExecution());
        if (ended != null) {
          build.testsEnd(event.getProject(), ended);
        }
        break;
      case SessionEnded:
        build.end();
        break;
      default:
        break;
    }
  }
}
