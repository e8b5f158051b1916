package dev.txhound.watch.caller;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequestTest {
  @ParameterizedTest
  @CsvSource({
    "GET, , , GET /*",
    "GET, /api/*, , GET /api/*",
    "PUT, /api/*, /orders/{id}, PUT /orders/{id}",
    "SECRET, /a, , OTHER /a"
  })
  void aRouteIsOnlyWhatWasDeclared(String method, String mapping, String template, String route) {
    Request request = new Request(method, "/some-person/7", null, null);
    Optional.ofNullable(mapping).ifPresent(request::mapped);
    Optional.ofNullable(template).ifPresent(request::matched);
    assertThat(request.route()).isEqualTo(route);
  }

  @ParameterizedTest
  @CsvSource({"POST /reports/7, true", "POST /reports, true", "POST /orders, false"})
  void routesMatchTheRealPath(String listed, boolean matches) {
    assertThat(new Request("POST", "/reports/7", null, null).isAmong(listed::equals))
        .isEqualTo(matches);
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

  @ParameterizedTest
  @ValueSource(
      strings = {"00-00000000000000000000000000000000-00f067aa0ba902b7-01", "0000000000000000"})
  void aTraceIdOfZerosIsNone(String header) {
    assertThat(new Request("GET", "/", header, null).traceId()).isNull();
  }
}
