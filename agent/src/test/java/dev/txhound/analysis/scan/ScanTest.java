package dev.txhound.analysis.scan;

import static dev.txhound.analysis.scan.Scans.openers;
import static dev.txhound.analysis.scan.Scans.zip;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.instrument.integration.Integrations;
import dev.txhound.report.FindingSummary;
import dev.txhound.report.Report;
import dev.txhound.support.config.Options;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScanTest {
  @TempDir static Path folder;
  private static Sources sources;
  private static String shop;
  private static Path shopClasses;

  @BeforeAll
  static void compile() throws IOException {
    sources = new Sources(folder);
    shop = Sources.resource("shop.txt");
    shopClasses = sources.classesOf(shop);
  }

  private static Report scan(String options, Path... inputs) throws Exception {
    return Scans.reportOf(
        new Scan(
            List.of(inputs), List.of(), Integrations.describeAll(), Options.readAlone(options)),
        folder);
  }

  private static Set<String> guilty() {
    return Pattern.compile("guilty[A-Z]\\w+")
        .matcher(shop)
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toSet());
  }

  private static List<String> chains(Report report) {
    return report.findings().stream()
        .flatMap(FindingSummary::entries)
        .map(entry -> entry.toString().replaceAll("\\b([a-z]+\\.)+(?=[A-Z])", ""))
        .collect(toList());
  }

  @Test
  void itNamesTheGuiltyOpenersAndNoOther() throws Exception {
    Report report = scan("", shopClasses);
    assertThat(openers(report)).containsExactlyInAnyOrderElementsOf(guilty());
    assertThat(report.doubts()).isEmpty();
    assertThat(report.findings()).allMatch(FindingSummary::isPredicted);
    assertThat(report.acceptances)
        .isEqualTo(Map.of("com.shop.Shop#cleanAccepted", "rows stay locked", "com.shop.Relay", ""));
  }

  @Test
  void aChainHasEachMethodDownToTheClients() throws Exception {
    assertThat(chains(scan("", shopClasses)))
        .contains(
            "network-in-transaction Shop.guiltyDirectly => RestTemplate.delete",
            "network-in-transaction Shop.guiltyDirectly => RestTemplate.getForObject",
            "network-in-transaction Shop.guiltyThroughInterface => Gateway.charge => HttpGateway.charge => HttpGateway.post => RestTemplate.getForObject",
            "network-in-transaction Shop.guiltyDeclarative => Rates.rate",
            "network-in-transaction Shop.guiltyRetried => RestTemplate.getForObject",
            "network-in-transaction Shop.guiltyBlocks => Mono.block",
            "network-in-transaction Inner.guiltyRunsCallback => Shop.cleanGivesCallback => RestTemplate.delete",
            "file-in-transaction Shop.guiltyFile => Files.readString",
            "process-in-transaction Shop.guiltyProcess => ProcessBuilder.start");
  }

  @Test
  void itHeedsAllowAndIoAndSaysWhichMatchedNothing() throws Exception {
    Report report = scan("allow=HttpGateway#post,io=Logger#info,io=Loger#info", shopClasses);
    assertThat(openers(report)).contains("cleanSetting").doesNotContain("guiltyThroughInterface");
    assertThat(report.options().unmatched()).containsExactly("io=Loger#info");
  }

  @Test
  void underMicronautAnOwnCallPassesTheInterceptors() throws Exception {
    Path classes =
        sources.classesOf(
            "package com.shop; class Shop { org.springframework.web.client.RestTemplate http;"
                + " public void outer() { inner(); }"
                + " @io.micronaut.transaction.annotation.ReadOnly void inner() { http.delete(\"\"); } }");
    assertThat(openers(scan("", classes))).containsExactly("inner");
  }

  private static Map<String, byte[]> shopFiles(String prefix, Predicate<String> names)
      throws IOException {
    Map<String, byte[]> entries = new TreeMap<>();
    for (File file : shopClasses.resolve("com/shop").toFile().listFiles()) {
      if (names.test(file.getName())) {
        entries.put(prefix + "com/shop/" + file.getName(), Files.readAllBytes(file.toPath()));
      }
    }
    return entries;
  }

  @Test
  void itReadsJarsAndTheOwnModulesInsideExecutableJarsAndWars() throws Exception {
    Path jar = Files.write(folder.resolve("plain.jar"), zip(shopFiles("", any -> true)));
    assertThat(openers(scan("", jar))).isEqualTo(guilty());
    for (String top : List.of("BOOT-INF", "WEB-INF")) {
      Map<String, byte[]> entries = shopFiles(top + "/classes/", name -> name.startsWith("Shop"));
      entries.put(top + "/lib/rest.jar", zip(shopFiles("", name -> !name.startsWith("Shop"))));
      assertThat(openers(scan("", Files.write(folder.resolve(top + ".zip"), zip(entries)))))
          .isEqualTo(guilty());
    }
  }

  @Test
  void aDamagedOrNewerClassIsNamedAndPassedOver() throws Exception {
    Map<String, byte[]> entries = shopFiles("", any -> true);
    entries.get("com/shop/Bean.class")[7] = 120;
    entries.computeIfPresent("com/shop/Sold.class", (name, bytes) -> Arrays.copyOf(bytes, 40));
    entries.put("com/shop/Empty.class", new byte[0]);
    Report report =
        scan(
            "",
            Files.write(folder.resolve("worn.jar"), zip(entries)),
            Files.writeString(folder.resolve("no.jar"), "text"));
    assertThat(openers(report)).contains("guiltyDirectly").doesNotContain("guiltyByDefault");
    assertThat(String.join("\n", report.doubts()))
        .contains(
            "Bean.class was passed over: it is for Java 76",
            "Sold.class was passed over: it is damaged",
            "Empty.class was passed over: it is damaged",
            "no.jar was passed over: it is no jar");
  }

  @Test
  void manyWaysAndDeepCallsTakeNoExponentialTimeAndNoStack() throws Exception {
    StringBuilder source =
        new StringBuilder(
            "package com.shop; class Shop { org.springframework.web.client.RestTemplate http;");
    source.append("@jakarta.transaction.Transactional public void wide() { a0(); deep0(); }");
    for (int i = 0; i < 60; i++) {
      source.append(
          String.format(
              "void a%d() { a%d(); b%2$d(); } void b%1$d() { a%2$d(); b%2$d(); }", i, i + 1));
    }
    for (int i = 0; i < 10_000; i++) {
      source.append(String.format("void deep%d() { deep%d(); }", i, i + 1));
    }
    source.append("void a60() { http.delete(\"\"); } void b60() {} void deep10000() {} }");
    assertThat(openers(scan("", sources.classesOf(source.toString())))).containsExactly("wide");
  }
}
