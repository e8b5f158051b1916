package com.example.shop;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The client of the payment provider. */
final class PaymentGateway {
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final URI charges;

  PaymentGateway(URI charges) {
    this.charges = charges;
  }

  /**
   * Returns {@code PAID} or {@code DECLINED}.
   *
   * @throws IOException if it is unknown whether the card was charged
   */
  OrderStatus charge(Payment payment, @Nullable Duration timeout)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(charges.resolve(Integer.toString(payment.orderId)))
            .header("Idempotency-Key", payment.idempotencyKey.toString())
            .POST(HttpRequest.BodyPublishers.noBody());
    if (timeout != null) {
      request.timeout(timeout);
    }
    int status = client.send(request.build(), HttpResponse.BodyHandlers.discarding()).statusCode();
    switch (status) {
      case 204:
        return OrderStatus.PAID;
      case 402:
        return OrderStatus.DECLINED;
      default:
        throw new IOException("the gateway answered " + status);
    }
  }
}
