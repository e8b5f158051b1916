package dev.txhound.it.zombies;

import java.io.IOException;
import javax.servlet.AsyncContext;
import javax.servlet.DispatcherType;
import javax.servlet.ServletResponse;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;

/** {@link JakartaServlet}, on the older API. */
public final class JavaxServlet extends HttpServlet {
  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response) {
    String path = request.getRequestURI();
    if (!path.startsWith("/async") || request.getDispatcherType() == DispatcherType.ASYNC) {
      serve(path, response);
      return;
    }
    AsyncContext context = request.startAsync();
    context.setTimeout(0);
    Runnable work =
        () -> {
          serve(path, context.getResponse());
          context.complete();
        };
    if (path.endsWith("/dispatch")) {
      WebServer.WORKERS.execute(context::dispatch);
    } else if (path.endsWith("/start")) {
      context.start(work);
    } else {
      WebServer.WORKERS.execute(work);
    }
  }

  private static void serve(String path, ServletResponse response) {
    try {
      StreamReply.serve(
          WebServer.handler,
          path,
          (status, length) -> {
            ((HttpServletResponse) response).setStatus(status);
            if (length >= 0) {
              response.setContentLength(length);
            }
            return response.getOutputStream();
          });
    } catch (IOException clientIsGone) {
      // As most of these tests intend.
    }
  }
}
