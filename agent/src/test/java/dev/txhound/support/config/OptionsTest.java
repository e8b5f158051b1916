package dev.txhound.support.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
  private final Properties properties = new Properties();
  private final Map<String, String> environment = new HashMap<>();
  private final List<String> warnings = new ArrayList<>();
  @TempDir Path folder;

  private Options read(String flag) throws BadOptionException {
    return Options.read(flag, properties, environment, warnings::add);
  }

  private String config(String text) throws IOException {
    return "config=" + Files.writeString(folder.resolve("txhound.properties"), text);
  }

  @Test
  void defaults() throws Exception {
    Options options = read("");
    assertThat(options.mode()).isEqualTo(Mode.REPORT);
    assertThat(options.dir()).hasName("txhound");
    assertThat(options.longNanos()).isEqualTo(1_000_000_000L);
    assertThat(Rule.values())
        .filteredOn(rule -> options.level(rule) == Level.VIOLATION)
        .containsExactly(
            Rule.NETWORK_IN_TRANSACTION, Rule.FILE_IN_TRANSACTION, Rule.PROCESS_IN_TRANSACTION);
  }

  @Test
  void nothingIsStoppedByDefaultAndAVariableSpellsADashAsAnUnderscore() throws Exception {
    Options defaults = read("");
    assertThat(defaults.cancelsZombies()).isFalse();
    assertThat(defaults.deadline()).isNull();
    assertThat(defaults.callTimeout()).isNull();
    assertThat(List.of("GET /a", "HEAD /", "POST /a"))
        .filteredOn(defaults.routes()::cover)
        .containsExactly("GET /a", "HEAD /");
    environment.put("TXHOUND_CALL_TIMEOUT", "30s");
    assertThat(read("").callTimeout()).hasSeconds(30);
  }

  @Test
  void eachSourceOverridesTheNext() throws Exception {
    String config = config("long=4s");
    assertThat(read(config).longNanos()).isEqualTo(4_000_000_000L);
    environment.put("TXHOUND_LONG", "3s");
    assertThat(read(config).longNanos()).isEqualTo(3_000_000_000L);
    properties.put("txhound.long", "2s");
    assertThat(read(config).longNanos()).isEqualTo(2_000_000_000L);
    assertThat(read(config + ",long=1.5s").longNanos()).isEqualTo(1_500_000_000L);
  }

  @Test
  void aListIsReplacedWholeAndARuleFollowsTheStrongerSource() throws Exception {
    environment.put("TXHOUND_PACKAGES", "com.a, com.b");
    environment.put("TXHOUND_IGNORE", "long-transaction,file-in-transaction");
    assertThat(read("").packages()).containsExactly("com.a", "com.b");
    Options options = read("packages=com.c.*,packages=com.d,violations=long-transaction");
    assertThat(options.packages()).containsExactly("com.c", "com.d");
    assertThat(options.level(Rule.LONG_TRANSACTION)).isEqualTo(Level.VIOLATION);
    assertThat(options.level(Rule.FILE_IN_TRANSACTION)).isEqualTo(Level.IGNORED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "mdoe=block | 'mdoe' | 'mode'",
        "mode=fial | 'fial' | 'fail'",
        "block | 'block' | 'mode=block'",
        "mode=block,mode=off | 'mode' | keep one",
        "ignore=network | 'network' | 'network-in-transaction'",
        "ignore=long-transaction,warnings=long-transaction | 'long-transaction' | keep one",
        "allow=a,b | 'b' | 'allow=b'",
        "allow=https://me:pw@pay.example/v1 | URL | 'pay.example'",
        "allow=pay.example:https | 'pay.example:https' | 'host:port'",
        "zombies=cancle | 'cancle' | 'cancel'",
        "routes=/listings | '/listings' | 'GET *'",
        "call-timeout=30 | 'call-timeout' | '30s'",
        "io=Gateway.charge | 'io' | Gateway#charge'",
        "allow=Outbox#relay() | 'Outbox#relay()' | Gateway#charge'",
        "long=500 | '500' | '500ms' or '500s'",
        "long=5sec | '5sec' | '5s'",
        "long=-1s | '-1s' | '500ms'",
        "long=0s | '0s' | '1ms'",
        "dir= | 'dir' | path",
        "packages=com/shop | 'com/shop' | 'com.shop'",
        "config=missing.properties | missing.properties | cannot read"
      })
  void aBadOptionIsNamedWithAdvice(String flag, String named, String advice) {
    assertThatThrownBy(() -> read(flag))
        .isInstanceOf(BadOptionException.class)
        .hasMessageContainingAll(named, advice);
  }

  @Test
  void onlyAnUnknownVariableIsForgiven() throws Exception {
    environment.put("TXHOUND_PORT", "tcp://10.0.0.1:80");
    read("");
    assertThat(warnings).singleElement().asString().contains("TXHOUND_PORT");
    environment.put("TXHOUND_MODE", "of");
    assertThatThrownBy(() -> read("")).hasMessageContainingAll("'of'", "TXHOUND_", "'off'");
    properties.put("txhound.lnog", "1s");
    assertThatThrownBy(() -> read("")).hasMessageContainingAll("'lnog'", "-Dtxhound", "'long'");
  }

  @Test
  void aFileAsPeopleSaveItReadsLikeACleanOne() throws Exception {
    Options options =
        read(
            config(
                "\uFEFF# ours\r\n\r\n  txhound.mode = \"Block\"  # since May\r\n"
                    + "dir=C:\\users\\new\\logs\r\npackages=com.a,\\\r\n   com.b,\r\npackages: com.c \r\n"));
    assertThat(options.mode()).isEqualTo(Mode.BLOCK);
    assertThat(options.dir().getPath()).endsWith("C:\\users\\new\\logs");
    assertThat(options.packages()).containsExactly("com.a", "com.b", "com.c");
  }

  @Test
  void aFileThatCannotBeAConfigIsRefused() throws Exception {
    String huge = config("#".repeat(2 << 20));
    assertThatThrownBy(() -> read(huge)).hasMessageContaining("larger than 1 MB");
    Files.writeString(
        folder.resolve("txhound.properties"), "mode=block", StandardCharsets.UTF_16LE);
    assertThatThrownBy(() -> read(huge)).hasMessageContaining("has a NUL character");
  }

  @Test
  void allowCoversOnlyWhatItNames() throws Exception {
    AllowList allowed =
        read("allow=*.Internal,allow=pay.example:443,allow=[::1]:80,allow=/srv/my outbox/,allow=Outbox#relay*")
            .allowed();
    assertThat(allowed.coversEndpoint("cache.internal", 1)).isTrue();
    assertThat(allowed.coversEndpoint("cache.internal.example", 1)).isFalse();
    assertThat(allowed.coversEndpoint("pay.example", 443)).isTrue();
    assertThat(allowed.coversEndpoint("pay.example", 4430)).isFalse();
    assertThat(allowed.coversEndpoint("[::1]", 80)).isTrue();
    assertThat(allowed.coversLookup("pay.example")).isTrue();
    assertThat(allowed.coversPath("/srv/my outbox/2026/a.json")).isTrue();
    assertThat(allowed.coversPath("/srv/my outboxes/a.json")).isFalse();
    assertThat(allowed.coversMethod("com.shop.Outbox", "relayAll")).isTrue();
    assertThat(allowed.coversMethod("com.shop.NotOutbox", "relay")).isFalse();
  }

  @Test
  void aBareWordAllowsAHostAProgramAndAFolderAndNothingElse() throws BadOptionException {
    AllowList allowed = Options.readAlone("allow=spool").allowed();
    assertThat(List.of("spool", "other"))
        .map(
            name ->
                List.of(
                    allowed.coversLookup(name),
                    allowed.coversProgram(name),
                    allowed.coversPath(new File(name, "a.txt").getAbsolutePath())))
        .containsExactly(List.of(true, true, true), List.of(false, false, false));
    assertThat(allowed.hasMethods()).isFalse();
  }
}
