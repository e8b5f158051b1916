package com.example.library;

import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.rest.client.RestClientBuilder;

/** Calls to a slow server. */
@Path("/reviews/{port}")
public class Reviews {
  private final Map<Integer, Gateway> clients = new ConcurrentHashMap<>();

  @GET
  @Path("awaited")
  public String awaited(@PathParam("port") int port) {
    return client(port).tell("awaited");
  }

  @GET
  @Path("subscribed")
  public String subscribed(@PathParam("port") int port) {
    return client(port).tellLater("subscribed").map(String::trim).await().indefinitely();
  }

  @GET
  @Path("promised")
  public CompletionStage<String> promised(@PathParam("port") int port) {
    return client(port).tellLater("promised").subscribeAsCompletionStage().thenApply(String::trim);
  }

  /** It never answers, and does not wait for its call. */
  @GET
  @Path("forgotten")
  public Uni<String> forgotten(@PathParam("port") int port) {
    client(port).tellLater("forgotten").subscribe().with(review -> {});
    return Uni.createFrom().nothing();
  }

  private Gateway client(int port) {
    return clients.computeIfAbsent(
        port,
        unknown ->
            RestClientBuilder.newBuilder()
                .baseUri(URI.create("http://127.0.0.1:" + port))
                .readTimeout(10, TimeUnit.MINUTES)
                .build(Gateway.class));
  }
}
