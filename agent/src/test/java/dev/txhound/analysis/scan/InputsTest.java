package dev.txhound.analysis.scan;

import static dev.txhound.analysis.scan.Scans.openers;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.instrument.integration.Integrations;
import dev.txhound.report.Report;
import dev.txhound.support.config.Options;
import dev.txhound.support.library.Libraries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Wherever a class stands in the input, it is read or it is named. */
class InputsTest {
  private static final Libraries LIBRARIES = Integrations.describeAll();
  private static final String ORDERS = "com/shop/Orders.class";
  private static final String GATEWAY = "com/shop/Gateway.class";
  private static final String BILLING = "org/acme/Billing.class";
  private static final String MANIFEST = "META-INF/MANIFEST.MF";
  private static final String CALL = "new ProcessBuilder(\"lp\").start();";
  private static final byte[] RUBBISH = "rubbish".getBytes(UTF_8);

  /** Each has a transaction that calls the gateway: {@code pay} and {@code refund}. */
  private static byte[] orders;

  private static byte[] otherOrders;
  private static byte[] guiltyGateway;
  private static byte[] cleanGateway;

  /** Another owner's, with a guilty transaction or with none. */
  private static byte[] billing;

  private static byte[] plainBilling;

  private static Sources sources;

  @TempDir Path folder;
  private final List<List<Path>> classPaths = new ArrayList<>();
  private String options = "";
  private List<String> notes = List.of();

  @BeforeAll
  static void compile(@TempDir Path scratch) throws IOException {
    sources = new Sources(scratch);
    String shop =
        "package com.shop; class Gateway { static void charge() throws Exception { %s } }"
            + " class Orders { @jakarta.transaction.Transactional"
            + " public void %s() throws Exception { Gateway.charge(); } }";
    Path guilty = sources.classesOf(String.format(shop, CALL, "pay"));
    Path clean = sources.classesOf(String.format(shop, "", "refund"));
    orders = Files.readAllBytes(guilty.resolve(ORDERS));
    guiltyGateway = Files.readAllBytes(guilty.resolve(GATEWAY));
    otherOrders = Files.readAllBytes(clean.resolve(ORDERS));
    cleanGateway = Files.readAllBytes(clean.resolve(GATEWAY));
    String acme =
        "package org.acme; class Billing { %s public void bill() throws Exception { %s } }";
    billing =
        Files.readAllBytes(
            sources
                .classesOf(String.format(acme, "@jakarta.transaction.Transactional", CALL))
                .resolve(BILLING));
    plainBilling =
        Files.readAllBytes(sources.classesOf(String.format(acme, "", CALL)).resolve(BILLING));
  }

  /** Takes paths, each followed by its bytes. */
  private static byte[] jar(Object... pathsAndBytes) throws IOException {
    Map<String, byte[]> entries = new LinkedHashMap<>();
    for (int i = 0; i < pathsAndBytes.length; i += 2) {
      entries.put((String) pathsAndBytes[i], (byte[]) pathsAndBytes[i + 1]);
    }
    return Scans.zip(entries);
  }

  private static byte[] manifest(String... lines) {
    return ("Manifest-Version: 1.0\n" + String.join("\n", lines) + "\n").getBytes(UTF_8);
  }

  /** The path may lead through archives, each of which ends in an exclamation mark. */
  private Path write(String path, byte[] bytes) throws IOException {
    int inner = path.lastIndexOf("!/");
    if (inner >= 0) {
      return write(path.substring(0, inner), jar(path.substring(inner + 2), bytes));
    }
    Files.createDirectories(folder.resolve(path).getParent());
    return Files.write(folder.resolve(path), bytes);
  }

  private Report scan(String... inputs) throws Exception {
    List<Path> paths = new ArrayList<>();
    for (String input : inputs) {
      paths.add(folder.resolve(input));
    }
    Scan scan = new Scan(paths, classPaths, LIBRARIES, Options.readAlone(options));
    notes = scan.notes;
    return Scans.reportOf(scan, folder);
  }

  private void assertFinds(Report report, String... expected) {
    assertThat(openers(report)).containsExactly(expected);
    assertThat(report.doubts()).isEmpty();
    assertThat(report.hasTransactions()).isTrue();
  }

  private static String doubtsOf(Report report) {
    return String.join("\n", report.doubts());
  }

  @Test
  void aLibrarysAnnotationMayBeComposedOfTransactional() throws Exception {
    Path classes =
        sources.classesOf(
            "package com.shop; @jakarta.transaction.Transactional @interface Job {} @interface Plain {}"
                + " class Orders { @Job public void pay() throws Exception { "
                + CALL
                + " }"
                + " @Plain public void ship() throws Exception { "
                + CALL
                + " } }");
    write("in/" + ORDERS, Files.readAllBytes(classes.resolve(ORDERS)));
    classPaths.add(List.of(classes));
    options = "packages=com.shop.Orders";
    assertFinds(scan("in"), "pay");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "in/META-INF/versions/17/",
        "in/deep/classes/",
        "in/plain.jar!/",
        "in/lib/UPPER.JAR!/",
        "in/release.jar!/META-INF/versions/21/",
        "in/boot.jar!/BOOT-INF/classes/META-INF/versions/11/",
        "in/boot.jar!/BOOT-INF/lib/own.jar!/META-INF/versions/11/",
        "in/shop.war!/WEB-INF/lib-provided/own.jar!/",
        "in/shop.ear!/beans.jar!/",
        "in/shop.ear!/APP-INF/classes/",
        "in/shop.ear!/web.war!/WEB-INF/classes/",
        "in/shop.ear!/web.war!/WEB-INF/lib/own.jar!/",
        "in/shop.ear/web.war/WEB-INF/classes/",
        "in/shop.zip!/shop-1.0/classes/",
        "in/shop.zip!/shop-1.0/lib/own.jar!/"
      })
  void aCallIsFollowedWhereverItsClassStands(String place) throws Exception {
    write("classes/" + ORDERS, orders);
    for (String given : List.of("", "packages=com.shop")) {
      options = given;
      String top = folder.relativize(write(place + GATEWAY, guiltyGateway)).toString();
      assertFinds(scan("classes", "in"), "pay");
      assertFinds(scan("classes", top), "pay");
      write(place + GATEWAY, cleanGateway);
      assertFinds(scan("classes", "in"));
    }
  }

  @Test
  void eachReleaseOfAClassIsFollowed() throws Exception {
    String later = "META-INF/versions/17/" + GATEWAY;
    String latest = "META-INF/versions/21/" + GATEWAY;
    byte[] between = jar(GATEWAY, cleanGateway, later, guiltyGateway, latest, cleanGateway);
    write("classes/" + ORDERS, orders);
    write("between.jar", between);
    assertFinds(scan("classes", "between.jar"), "pay");
    write("first.jar", jar(later, cleanGateway, GATEWAY, guiltyGateway));
    assertFinds(scan("classes", "first.jar"), "pay");
    write("boot.jar", jar("BOOT-INF/classes/" + ORDERS, orders, "BOOT-INF/lib/own.jar", between));
    assertFinds(scan("boot.jar"), "pay");
    classPaths.add(List.of(folder.resolve("between.jar")));
    assertFinds(scan("classes"), "pay");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "new Middle().run()",
        "port.charge()",
        "new Child().charge()",
        "java.util.List.of(port).forEach(Port::charge)",
        "events.publishEvent(new Sold())"
      })
  void aLaterReleaseIsReachedByAnyWay(String way) throws Exception {
    String shop =
        "package com.shop; interface Port { void charge(); } class Sold {}"
            + " class Gateway implements Port { public void charge() { try { %s } catch (Exception e) {} } }"
            + " class Child extends Gateway {} class Middle { void run() { new Gateway().charge(); } }"
            + " class Orders { Port port; org.springframework.context.ApplicationEventPublisher events;"
            + " @jakarta.transaction.Transactional public void pay() { %s; } }"
            + (way.startsWith("events")
                ? " class Mail { @org.springframework.context.event.EventListener"
                    + " public void on(Sold sold) { new Gateway().charge(); } }"
                : "");
    String classes = sources.classesOf(String.format(shop, "", way)).toString();
    assertFinds(scan(classes));
    Path later = sources.classesOf(String.format(shop, CALL, way)).resolve(GATEWAY);
    write(classes + "/META-INF/versions/17/" + GATEWAY, Files.readAllBytes(later));
    assertFinds(scan(classes), "pay");
  }

  @Test
  void aReleaseIsChargedOnlyWithItsOwnClasses() throws Exception {
    String later = "META-INF/versions/17/";
    write(
        "shop.jar",
        jar(
            ORDERS,
            otherOrders,
            GATEWAY,
            cleanGateway,
            later + ORDERS,
            orders,
            later + GATEWAY,
            guiltyGateway));
    assertFinds(scan("shop.jar"), "pay");
  }

  @Test
  void twoServicesWithTheSameClassNamesAreEachJudgedByTheirOwn() throws Exception {
    for (String service : List.of("all/a/", "all/b/")) {
      boolean isGuilty = service.contains("b");
      write(service + ORDERS, isGuilty ? orders : otherOrders);
      write(service + GATEWAY, isGuilty ? guiltyGateway : cleanGateway);
    }
    assertFinds(scan("all/a", "all/b"), "pay");
    assertFinds(scan("all/b", "all/a"), "pay");
    assertFinds(scan("all"), "pay");
  }

  @Test
  void aClassThatNoJvmWouldLoadIsNotCharged() throws Exception {
    String own = "WEB-INF/classes/";
    byte[] old = jar(ORDERS, orders, GATEWAY, guiltyGateway);
    write("patched.war", jar("WEB-INF/lib/old.jar", old, own + GATEWAY, cleanGateway));
    assertFinds(scan("patched.war"));

    write("classes/" + ORDERS, orders);
    Path clean = write("clean.jar!/" + GATEWAY, cleanGateway);
    Path guilty = write("guilty.jar!/" + GATEWAY, guiltyGateway);
    classPaths.add(List.of(clean, guilty));
    assertFinds(scan("classes"));
    classPaths.set(0, List.of(clean));
    classPaths.add(List.of(guilty));
    assertFinds(scan("classes"), "pay");
    assertFinds(scan("classes", "clean.jar"));
  }

  @Test
  void aManifestsClassPathIsFollowedAsAJvmDoes() throws Exception {
    write(
        "app/shop.jar",
        jar(MANIFEST, manifest("Class-Path: ../my%20libs/a+[1].jar"), ORDERS, orders));
    write("my libs/a+[1].jar!/" + MANIFEST, manifest("Class-Path: ../app/shop.jar  b/ c.jar"));
    write("my libs/b/" + GATEWAY, guiltyGateway);
    write("my libs/c.jar!/" + GATEWAY, cleanGateway);
    assertFinds(scan("app/shop.jar"), "pay");
    Files.createSymbolicLink(folder.resolve("link.jar"), folder.resolve("app/shop.jar"));
    assertFinds(scan("link.jar"), "pay");

    write("classes/" + ORDERS, orders);
    classPaths.add(List.of(folder.resolve("my libs/a+[1].jar")));
    assertFinds(scan("classes"), "pay");

    write("my libs/b/" + GATEWAY, cleanGateway);
    write("my libs/c.jar!/" + GATEWAY, guiltyGateway);
    assertFinds(scan("app/shop.jar"));
  }

  @Test
  void ofTheJarsOwnFolderOnlyItsPackagesAreRead() throws Exception {
    write("shop.jar", jar(MANIFEST, manifest("Class-Path: ."), ORDERS, orders));
    write(GATEWAY, guiltyGateway);
    write("downloads/lib/damaged.jar", RUBBISH);
    assertFinds(scan("shop.jar"), "pay");
    assertThat(notes).isEmpty();
  }

  @Test
  void aMissingEntryIsADoubtOnlyInTheApplicationsManifest() throws Exception {
    byte[] links = manifest("Class-Path: lib/gateway.jar %zz.jar unknown:x.jar");
    write("shop.jar", jar(MANIFEST, links, ORDERS, orders));
    assertThat(doubtsOf(scan("shop.jar")))
        .contains("lib/gateway.jar, %zz.jar, unknown:x.jar in the Class-Path of", "shop.jar");
    write("shop.ear!/shop.jar", jar(MANIFEST, links, ORDERS, orders));
    assertThat(doubtsOf(scan("shop.ear"))).contains("lib/gateway.jar", "shop.ear!/shop.jar");
    write(
        "packed.jar",
        jar(
            MANIFEST,
            links,
            "BOOT-INF/classes/" + ORDERS,
            orders,
            "BOOT-INF/lib/gateway.jar",
            jar(GATEWAY, cleanGateway)));
    assertFinds(scan("packed.jar"));

    write(
        "shop.jar",
        jar(MANIFEST, manifest("Class-Path: lib/gateway.jar acme.jar"), ORDERS, orders));
    write("acme.jar", jar(MANIFEST, manifest("Class-Path: optional.jar"), BILLING, plainBilling));
    classPaths.add(List.of(write("elsewhere/gateway.jar!/" + GATEWAY, guiltyGateway)));
    assertFinds(scan("shop.jar"), "pay");
  }

  @Test
  void aLauncherWithNoClassLeadsToTheApplication() throws Exception {
    write(
        "fast/run.jar!/" + MANIFEST,
        manifest("Main-Class: io.quarkus.Entry", "Class-Path: lib/boot/acme.jar"));
    write("fast/lib/boot/acme.jar!/" + BILLING, plainBilling);
    write("fast/app/shop.jar!/" + ORDERS, orders);
    write("fast/lib/main/gateway.jar!/" + GATEWAY, guiltyGateway);
    assertFinds(scan("fast/run.jar"), "pay");
    assertFinds(scan("fast"), "pay");
    write(
        "thin.jar!/" + MANIFEST,
        manifest("Class-Path: fast/app/shop.jar fast/lib/main/gateway.jar"));
    assertFinds(scan("thin.jar"), "pay");
  }

  @Test
  void anotherOwnersJarIsScannedIfItDeclaresATransactionAndIsNamedIfNot() throws Exception {
    String own = "BOOT-INF/classes/" + ORDERS;
    write("shop.jar", jar(own, orders, "BOOT-INF/lib/billing.jar", jar(BILLING, billing)));
    assertFinds(scan("shop.jar"), "bill");
    assertThat(notes).isEmpty();
    options = "packages=com.shop";
    assertFinds(scan("shop.jar"));
    options = "";
    write("shop.jar", jar(own, orders, "BOOT-INF/lib/billing.jar", jar(BILLING, plainBilling)));
    assertFinds(scan("shop.jar"));
    assertThat(notes).singleElement().asString().contains("org.acme in billing.jar");
  }

  @Test
  void linksAreFollowedOnceAndOneThatLeadsNowhereIsNamed() throws Exception {
    write("classes/" + ORDERS, orders);
    Path gateway = write("elsewhere/gateway.jar!/" + GATEWAY, guiltyGateway);
    Files.createSymbolicLink(folder.resolve("classes/com/loop"), folder.resolve("classes"));
    Files.createSymbolicLink(folder.resolve("classes/more"), gateway.getParent());
    Files.createSymbolicLink(folder.resolve("classes/notes.txt"), folder.resolve("gone"));
    assertFinds(scan("classes"), "pay");
    Files.createSymbolicLink(folder.resolve("classes/gone.jar"), folder.resolve("gone"));
    assertThat(doubtsOf(scan("classes"))).contains("gone.jar was passed over: it is a link");
  }

  @Test
  void whatCannotBeReadIsNamedAndTheRestIsScanned() throws Exception {
    byte[] newer = guiltyGateway.clone();
    newer[7] = 120;
    write(
        "in/shop.jar",
        jar(ORDERS, orders, GATEWAY, guiltyGateway, "META-INF/versions/76/" + GATEWAY, newer));
    write("in/shop.ear!/web.war", RUBBISH);
    write("in/classes/Cut.class", RUBBISH);
    write("in/deep.zip" + "!/deep.war".repeat(8) + "!/" + GATEWAY, guiltyGateway);
    write("in/shop.tar.gz", RUBBISH);
    write("odd.jar!/" + MANIFEST, manifest("no header"));
    options = "packages=com.shop";
    Report report = scan("in", "odd.jar");
    assertThat(openers(report)).containsExactly("pay");
    assertThat(report.doubts()).hasSize(5);
    assertThat(doubtsOf(report))
        .contains(
            "versions/76/" + GATEWAY + " was passed over: it is for Java 76",
            "shop.ear!/web.war was passed over: it is no jar",
            "Cut.class was passed over: it is damaged",
            "deep.war was passed over: it is inside more than 6 archives",
            "MANIFEST.MF was passed over: it is damaged");
    assertThat(notes).singleElement().asString().contains("shop.tar.gz was passed over");
  }
}
