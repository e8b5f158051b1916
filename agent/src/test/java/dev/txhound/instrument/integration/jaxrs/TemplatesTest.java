package dev.txhound.instrument.integration.jaxrs;

import static dev.txhound.instrument.integration.jaxrs.Templates.join;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TemplatesTest {
  @Test
  void eachSegmentHasOneSlash() {
    assertThat(join(join(join(null, "/shop//api/"), "/"), "orders/")).isEqualTo("/shop/api/orders");
    assertThat(join(join(null, ""), null)).isEqualTo("/");
    assertThat(join("/", "orders")).isEqualTo("/orders");
  }

  @Test
  void aVariableKeepsOnlyItsName() {
    assertThat(join(null, "{ id : \\d{1,9} }/pay")).isEqualTo("/{id}/pay");
    assertThat(join(null, "files/{path:[^/]+/.*}")).isEqualTo("/files/{path}");
    assertThat(join(null, "{name:(?:a|\\})+}.{type}")).isEqualTo("/{name}.{type}");
    assertThat(join(null, "{open:secret")).isEqualTo("/{open}");
  }
}
