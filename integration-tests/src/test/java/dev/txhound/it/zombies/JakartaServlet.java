package dev.txhound.it.zombies;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Serves beneath /async in three asynchronous ways, and anything else at once. */
public final class JakartaServlet extends HttpServlet {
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
