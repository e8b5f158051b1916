package com.example.shop;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** The client of the payment provider. */
final class PaymentGateway {
  private final HttpClient client = HttpClient.newHttpClient();
  private final URI charges;

  PaymentGateway(URI charges) {
    this.charges = charges;
  }

  boolean charge(int orderId) throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(charges)
            .header("Idempotency-Key", "order-" + orderId)
            .POST(HttpRequest.BodyPublishers.noBody())
            .build();
    return client.send(request, HttpResponse.BodyHandlers.discarding()).statusCode() == 204;
  }
}
