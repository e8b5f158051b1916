package dev.txhound.stack;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SiteTest {
  @ParameterizedTest
  @CsvSource({
    "com.shop.Orders$$SpringCGLIB$$0, pay, com.shop.Orders.pay",
    "com.shop.Orders$HibernateProxy$x1, pay, com.shop.Orders.pay",
    "com.shop.Orders, lambda$pay$12, com.shop.Orders.pay",
    "com.shop.Orders, lambda$new$0, com.shop.Orders.<init>",
    "com.shop.Orders, pay$lambda$3, com.shop.Orders.pay",
    "com.shop.Orders, $anonfun$pay$1, com.shop.Orders.pay",
    "com.shop.S3Store$12, run, com.shop.S3Store$.run"
  })
  void generatedPartsAreNoPartOfAMethodsIdentity(String className, String method, String id) {
    Site site = new Site(className, method, "Orders.java", 7);
    assertThat(site.methodId()).isEqualTo(id);
    assertThat(Site.parse(site.toString())).hasToString(site.toString());
  }
}
