package dev.txhound.analysis.stack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.instrument.integration.AllLibraries;
import dev.txhound.support.Site;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamingTest {
  private static final Origins ORIGINS = AllLibraries.origins();

  private static Site name(Naming naming, String className, String method) {
    return naming.siteOf(new StackTraceElement(className, method, "Orders.java", 7));
  }

  @ParameterizedTest
  @CsvSource({
    "com.shop.Orders$$SpringCGLIB$$0, pay, com.shop.Orders.pay",
    "com.shop.Orders$HibernateProxy$x1, pay, com.shop.Orders.pay",
    "com.shop.Orders$MockitoMock$x1, pay, com.shop.Orders.pay",
    "com.shop.Orders$Proxy$_$$_WeldSubclass, pay, com.shop.Orders.pay",
    "com.shop.Orders$$$view1, pay, com.shop.Orders.pay",
    "com.shop.Orders_Subclass$$function$$1, apply, com.shop.Orders.apply",
    "com.shop.Orders_ClientProxy, pay, com.shop.Orders.pay",
    "com.shop.Orders, lambda$pay$12, com.shop.Orders.pay",
    "com.shop.Orders, lambda$new$0, com.shop.Orders.<init>",
    "com.shop.Orders, pay$lambda$3, com.shop.Orders.pay",
    "com.shop.Orders, $anonfun$pay$1, com.shop.Orders.pay",
    "com.shop.Orders, $anonfun$new$1, com.shop.Orders.<init>",
    "com.shop.Orders$$anon$1, run, com.shop.Orders$$anon$.run",
    "com.shop.Orders$pay$$inlined$thread$1, run, com.shop.Orders$pay$$inlined$thread$.run",
    "com.shop.S3Store$12, run, com.shop.S3Store$.run",
    "com.shop.Orders$1, invoke, com.shop.Orders$.invoke",
    "com.shop.OrderDefinition, pay, com.shop.OrderDefinition.pay"
  })
  void theseAreNamedAsTheyAlwaysWere(String className, String method, String id) {
    Site site = name(ORIGINS.naming, className, method);
    assertThat(site.methodId()).isEqualTo(id);
    assertThat(Site.parse(site.toString())).hasToString(site.toString());
    assertThat(name(ORIGINS.formerNaming(), className, method).methodId()).isEqualTo(id);
  }

  @ParameterizedTest
  @CsvSource({
    "com.shop.Orders_Subclass, pay$$superforward, com.shop.Orders.pay, com.shop.Orders.pay$$superforward",
    "com.shop.Orders$Proxy$_$$_WeldSubclass, pay$$super, com.shop.Orders.pay, com.shop.Orders.pay$$super",
    "com.shop.$Orders$Definition$Intercepted, pay, com.shop.Orders.pay, com.shop.$Orders$Definition$Intercepted.pay",
    "com.shop.$OrdersDefinition$Intercepted, $$access$$pay, com.shop.Orders.pay, com.shop.$OrdersDefinition$Intercepted.$$access$$pay",
    "com.shop.__EJB31_Generated__Orders__Intf____Bean__, pay, com.shop.Orders.pay, com.shop.__EJB31_Generated__Orders__Intf____Bean__.pay",
    "com.shop.Orders$pay$2$1, invokeSuspend, com.shop.Orders.pay, com.shop.Orders$pay$$.invokeSuspend",
    "com.shop.Orders$pay$2, invoke, com.shop.Orders.pay, com.shop.Orders$pay$.invoke",
    "com.shop.Orders$pay$2$1, invokeSuspend$lambda$0, com.shop.Orders.pay, com.shop.Orders$pay$$.invokeSuspend",
    "com.shop.Orders$Api$pay$receipt$1, invokeSuspend, com.shop.Orders$Api.pay, com.shop.Orders$Api$pay$receipt$.invokeSuspend",
    "com.shop.Orders$pay$$inlined$map$1, invokeSuspend, com.shop.Orders.pay, com.shop.Orders$pay$$inlined$map$.invokeSuspend",
    "com.shop.OrdersTest$Pays once$1, invokeSuspend, com.shop.OrdersTest.Pays once, com.shop.OrdersTest$Pays once$.invokeSuspend",
    "com.shop.Orders$1, invokeSuspend, com.shop.Orders.<init>, com.shop.Orders$.invokeSuspend",
    "com.shop.Orders, pay$suspendImpl, com.shop.Orders.pay, com.shop.Orders.pay$suspendImpl"
  })
  void generatedCodeIsNamedByTheWrittenMethodAndKeepsItsFormerName(
      String className, String method, String id, String formerId) {
    assertThat(name(ORIGINS.naming, className, method).methodId()).isEqualTo(id);
    assertThat(name(ORIGINS.formerNaming(), className, method).methodId()).isEqualTo(formerId);
  }
}
