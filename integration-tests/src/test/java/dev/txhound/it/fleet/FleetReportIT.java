package dev.txhound.it.fleet;

import static dev.txhound.it.support.Run.FILE;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Browser;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import dev.txhound.it.support.Steps;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.print.PrintOptions;

/** The HTML report of three services, in headless Chromium. */
@Tag("services")
@Execution(ExecutionMode.SAME_THREAD)
class FleetReportIT {
  private static ChromeDriver browser;
  private static Path logs;
  private static String page;

  @BeforeAll
  static void runTheFleet() throws Exception {
    logs = Jvm.withoutAgent().folder.resolve("logs");
    try (Remote remote = new Remote()) {
      remote.delayMillis = 700;
      String gateway = remote.http();
      service("orders")
          .run(
              () -> {
                Fleet orders = new Fleet("orders-db", gateway);
                Fleet.serve(
                    Map.of(
                        "/orders", orders::pay,
                        "/orders/export", orders::export,
                        "/borders", orders::declare));
              });
      service("stock")
          .run(
              () -> {
                Fleet stock = new Fleet("stock-db", gateway);
                Map<String, Scenario> routes = new TreeMap<>();
                for (char shelf = 'a'; shelf <= 'z'; shelf++) {
                  routes.put("/shelf-" + shelf, stock::audit);
                }
                Fleet.serve(routes);
              });
      service("billing")
          .run(
              () -> {
                // Slow enough for the agent to see the worst moment on a busy machine.
                Fleet billing = new Fleet("billing-db", gateway + "/?2000");
                billing.rush(4);
                Thread.sleep(5500);
                billing.rush(8);
              });
    }
    page = pageOf("report.html", logs.toString());
    browser = Browser.start();
  }

  private static Jvm service(String name) throws IOException {
    return Jvm.withAgent("service=" + name, "dir=" + logs);
  }

  private static String pageOf(String name, String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of("report", "--format=html"));
    command.addAll(List.of(arguments));
    String html = Run.txhound(command.toArray(new String[0]));
    return Files.writeString(logs.resolveSibling(name), html).toUri().toString();
  }

  @BeforeEach
  void open() {
    browser.get("about:blank");
    browser.get(page);
  }

  @AfterEach
  void noScriptFailed() {
    assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
  }

  @AfterAll
  static void quit() {
    if (browser != null) {
      browser.quit();
    }
  }

  private static WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  private static List<String> shown(String selector) {
    return browser.findElements(By.cssSelector(selector)).stream()
        .filter(WebElement::isDisplayed)
        .map(WebElement::getText)
        .collect(toList());
  }

  private static List<String> rows() {
    return shown(".finding > summary");
  }

  private static List<String> rowsFor(String typed) {
    find("#filter").clear();
    find("#filter").sendKeys(typed);
    return rows();
  }

  private static void choose(String facet, String value) {
    find("#" + facet + " option[value='" + value + "']").click();
  }

  @Test
  void aTypedRouteFindsOnlyItself() {
    assertThat(rows()).hasSize(4);
    assertThat(rowsFor("GET /orders")).singleElement().asString().contains(NETWORK);
    assertThat(rowsFor("/orders/ex")).singleElement().asString().contains("export");
    assertThat(rowsFor("declare")).singleElement().asString().contains("GET /borders");
    assertThat(rowsFor("catalina")).as("a library's frames").isEmpty();
  }

  @Test
  void theListNarrowsByRouteServicePoolAndRule() {
    choose("route", "GET /borders");
    assertThat(rows()).singleElement().asString().contains("declare");
    choose("route", "");
    choose("service", "orders");
    assertThat(rows()).hasSize(3);
    choose("rule", FILE);
    assertThat(rows()).hasSize(2);
    choose("service", "");
    choose("pool", "stock-db");
    assertThat(rows()).singleElement().asString().contains("audit");
  }

  @Test
  void rowsAndCardsSayWhereAndWhose() {
    assertThat(rows())
        .filteredOn(row -> row.contains("export"))
        .singleElement()
        .asString()
        .contains("Fleet.java:", "orders", "GET /orders/export");
    assertThat(shown(".costliest li").get(0)).contains("Steps.java:", "billing");
    assertThat(find("h1").getText()).containsPattern("From \\d.* to \\d");
  }

  @Test
  void eachOutageHasItsTimeAndItsWorstMoment() {
    assertThat(shown(".spell summary")).hasSize(2);
    assertThat(find(".spell[open] summary").getText()).containsPattern("[56] threads");
    assertThat(find(".spell[open] dl").getText()).contains("2 ×");
    assertThat(find(".spell").findElements(By.xpath("..//p[@class='ticks']/span")))
        .hasSizeGreaterThan(2);
  }

  @Test
  void fixFirstBeginsWithWhatIsNew() throws Exception {
    Path baseline = logs.resolveSibling("baseline.txt");
    Files.write(
        baseline,
        Run.txhound("baseline", logs.toString())
            .lines()
            .filter(entry -> !entry.contains("Fleet.declare"))
            .collect(toList()));
    browser.get(pageOf("known.html", "--baseline", baseline.toString(), logs.toString()));

    assertThat(shown(".costliest h3").get(0)).contains("Fleet.declare");
  }

  @Test
  void theHeadlinesLinkLandsOnItsPool() throws Exception {
    Run steady;
    try (Remote remote = new Remote()) {
      remote.delayMillis = 100;
      String gateway = remote.http();
      steady =
          Jvm.withAgent("service=shipping")
              .run(
                  () -> {
                    // It holds its connections for longer in all, but has plenty of them.
                    Fleet archive = new Fleet("archive-db", gateway);
                    archive.growPool(10);
                    Fleet shipping = new Fleet("shipping-db", gateway);
                    for (int i = 0; i < 60; i++) {
                      Future<Void> one = Steps.inBackground(archive::pay);
                      Future<Void> other = Steps.inBackground(shipping::pay);
                      archive.pay();
                      one.get();
                      other.get();
                      Thread.sleep(100);
                    }
                  });
    }
    browser.get(pageOf("steady.html", steady.logs().toString()));
    find(".headline a").click();

    assertThat(shown("#pools h3").get(0)).startsWith("archive-db");
    assertThat(find(":target h3").getText()).startsWith("shipping-db");
  }

  @Test
  void aRoutePastTheListedOnesIsExplained() {
    assertThat(rowsFor("GET /shelf-a")).hasSize(1);
    assertThat(shown("#unlisted")).isEmpty();
    assertThat(rowsFor("GET /shelf-z")).isEmpty();
    assertThat(find("#unlisted").getText()).contains("more routes than are listed");
  }

  @Test
  void aLinkToAFindingThatIsNotThereSaysSo() throws Exception {
    assertThat(shown("#missing")).isEmpty();
    browser.get(page + "#f-000000000000");
    await(() -> !shown("#missing").isEmpty());
  }

  @Test
  void aPrintoutHasLinesSqlAndStacks() {
    // Runs after the page's own listener, and so sees what is printed.
    browser.executeScript(
        "addEventListener('beforeprint', () => window.printed = document.body.innerText)");
    assertThat(find("body").getText()).doesNotContain("UPDATE orders");
    assertThat(Base64.getDecoder().decode(browser.print(new PrintOptions()).getContent()))
        .startsWith("%PDF".getBytes(UTF_8));
    assertThat((String) browser.executeScript("return window.printed"))
        .contains("UPDATE orders", "Fleet.export(Fleet.java:");
  }

  @Test
  void aComparisonSaysWhatIsFixedAndWhatIsNew() throws Exception {
    Run later;
    try (Remote remote = new Remote()) {
      String gateway = remote.http();
      later =
          Jvm.withAgent("service=billing")
              .run(
                  () -> {
                    Fleet billing = new Fleet("billing-db", gateway);
                    billing.payAfterCommit();
                    try (Connection c = Db.Kind.H2.connect()) {
                      Db.inTransaction(c, () -> new FileOutputStream("bill.pdf").close());
                    }
                  });
    }
    browser.get(pageOf("comparison.html", "--compare", logs.toString(), later.logs().toString()));

    assertThat(find("#comparison").getText())
        .contains(
            "1 fixed, 1 new", "Not run again: 3", NETWORK + " at Steps.get", "billing-db", "never");
  }
}
