package dev.txhound.track;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestTest {
  @ParameterizedTest
  @CsvSource({
    "GET, /listings/7, GET /listings",
    "GET, /, GET /",
    "PUT, /v2/x, PUT /v2",
    "GET, /order-lines;jsessionid=1, GET /order-lines",
    "GET, /getOrders, GET /getOrders",
    "GET, /4711, GET /*",
    "GET, /ann@example.com, GET /*",
    "GET, /aXbQzLmP, GET /*",
    "GET, /f81d4fae-7dec, GET /*",
    "GET, /invoice.pdf, GET /*",
    "GET, //x, GET /",
    "s3cret, /a, OTHER /a"
  })
  void aRouteKeepsOnlyAPlainFirstWord(String method, String path, String route) {
    assertThat(new Request(method, path, null, null).route()).isEqualTo(route);
  }

  @ParameterizedTest
  @CsvSource({
    "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01, 4bf92f3577b34da6a3ce929d0e0e4736",
    "80f198ee56343ba864fe8b2a57d3eff7-e457b5a2e4d86bd1-1, 80f198ee56343ba864fe8b2a57d3eff7",
    "80F198EE56343BA8, 80f198ee56343ba8",
    "0,",
    "Bearer secret,",
    ","
  })
  void aTraceIdIsHexadecimalOrAbsent(String header, String id) {
    assertThat(new Request("GET", "/", header, null).traceId()).isEqualTo(id);
  }
}
