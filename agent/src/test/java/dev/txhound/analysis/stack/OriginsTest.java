package dev.txhound.analysis.stack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.instrument.integration.AllLibraries;
import dev.txhound.support.library.Packages;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OriginsTest {
  @ParameterizedTest
  @CsvSource({
    "org.springframework.samples.petclinic.Pet, jar:nested:/app.jar/!BOOT-INF/classes/!/, APPLICATION",
    "org.apache.fineract.Loan, file:/src/target/classes/, APPLICATION",
    "billing.Invoice, file:/src/out/, APPLICATION",
    "com.shop.pay.Card, file:/lib/pay.jar, APPLICATION",
    "com.shopify.Client, file:/lib/client.jar, UNDECIDED",
    "okhttp3.Call, file:/lib/okhttp.jar, LIBRARY",
    "okhttp3.Call, file:/unpacked/, LIBRARY"
  })
  void needsNoConfiguration(String className, URI location, Origin expected) throws Exception {
    Origins origins = AllLibraries.origins();
    ProtectionDomain domain =
        new ProtectionDomain(
            new CodeSource(new URL(null, location.toString(), new Unopened()), (CodeSigner[]) null),
            null);
    assertThat(origins.of(className, getClass().getClassLoader(), domain)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "com.shop.a.B, com.shop",
    "uk.co.shop.B, uk.co.shop",
    "io.github.ann.a.B, io.github.ann",
    "shop.a.B, shop",
    "Main, ''"
  })
  void aRootNamesAnOwner(String className, String root) {
    assertThat(Packages.root(className)).isEqualTo(root);
  }

  private static final class Unopened extends URLStreamHandler {
    @Override
    protected URLConnection openConnection(URL url) throws IOException {
      throw new IOException("a class's location is never opened");
    }
  }
}
