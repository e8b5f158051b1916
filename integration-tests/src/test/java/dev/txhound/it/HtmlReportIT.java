package dev.txhound.it;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Db.sql;
import static dev.txhound.it.support.Steps.await;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.zaxxer.hikari.HikariDataSource;
import dev.txhound.it.support.Browser;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;

/** The HTML report of a program whose every name is markup, in headless Chromium. */
@Tag("services")
@Execution(ExecutionMode.SAME_THREAD)
class HtmlReportIT {
  private static final String COLUMN = "</code></script><marquee>größe {{tally}}";
  private static final String ALLOWED = "/'\"><img src=x onerror=alert(1)>";
  private static final String ROUTE = "GET /\" autofocus onfocus=alert(1) x=\"<iframe src=x><!--";
  private static final ObjectMapper JSON = new ObjectMapper();

  private static ChromeDriver browser;
  private static String page;

  @BeforeAll
  static void makePageAndStartBrowser() throws Exception {
    Run run =
        Jvm.withAgent("long=500ms")
            .variable("TXHOUND_ALLOW", ALLOWED)
            .run(
                () -> {
                  Path invoice = Path.of("a.pdf");
                  try (HikariDataSource pool = Db.Kind.H2.pool(true);
                      Connection c = pool.getConnection()) {
                    inTransaction(c, () -> archive(c, invoice));
                    inTransaction(c, () -> Thread.sleep(900));
                  }
                });
    // The agent would mask such a name, but older ones did not.
    Path log = run.logFiles().get(0);
    Files.writeString(log, Files.readString(log).replace("größe", COLUMN));
    addRecordsOfAnotherJvm(run.logs());
    String html =
        Jvm.withoutAgent()
            .variable("LC_ALL", "C")
            .command(
                Jvm.tool("java"),
                "-jar",
                Jvm.JAR,
                "report",
                "--format=html",
                "--db-cores=2",
                run.logs().toString())
            .out;
    page = Files.writeString(run.folder.resolve("report.html"), html).toUri().toString();
    browser = Browser.start();
  }

  private static void archive(Connection c, Path invoice) throws Exception {
    sql(c, "SELECT id AS größe FROM orders");
    Files.writeString(invoice, "paid");
  }

  /** The agent writes no such route itself, but a log can come from anywhere. */
  private static void addRecordsOfAnotherJvm(Path logs) throws Exception {
    List<String> records =
        new ArrayList<>(
            List.of(
                "{'type':'start','service':$,'host':$}",
                "{'type':'finding','identity':$,'rule':'zombie-call','level':'warning','site':$,'transactionSite':$,'via':$,"
                    + "'activity':$,'hint':$,'route':$,'traceId':$,'stack':[$,$],'sql':[$],'pool':$,"
                    + "'borrowSite':$,'count':70,'overrunNanos':9000000000}",
                "{'type':'transactions','site':$,'count':70}",
                "{'type':'cancellations','cause':$,'sql':$,'site':$,'count':1}",
                "{'type':'problem','message':$}",
                "{'type':'dry','pool':$,'size':5,'holders':[{'site':$,'at':$,'route':$,'target':$}]}",
                "{'type':'pool','pool':$,'size':5,'database':$,'spanMillis':60000,'busyNanos':60000000000,"
                    + "'sites':[{'site':$,'count':70,'heldNanos':60000000000,'ioNanos':50000000000}]}"));
    for (int seq = 0; seq < records.size(); seq++) {
      ObjectNode record =
          JSON.createObjectNode().put("format", 1).put("jvm", "other").put("seq", seq);
      String fields =
          records.get(seq).replace('\'', '"').replace("$", JSON.writeValueAsString(ROUTE));
      record.put("time", System.currentTimeMillis()).setAll((ObjectNode) JSON.readTree(fields));
      records.set(seq, record.toString());
    }
    Files.write(logs.resolve("other.jsonl"), records);
  }

  @BeforeEach
  void open() {
    browser.get("about:blank");
    browser.manage().logs().get("performance");
    browser.get(page);
  }

  @AfterEach
  void nothingFailedAndNothingWasLoaded() throws Exception {
    assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
    List<String> requested = new ArrayList<>();
    for (LogEntry entry : browser.manage().logs().get("performance")) {
      JsonNode event = JSON.readTree(entry.getMessage()).get("message");
      if (event.get("method").asText().equals("Network.requestWillBeSent")) {
        requested.add(event.at("/params/request/url").asText());
      }
    }
    assertThat(requested).containsOnly(page);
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

  private static List<String> shownRules() {
    return browser.findElements(By.className("finding")).stream()
        .filter(WebElement::isDisplayed)
        .map(finding -> finding.getDomAttribute("data-rule"))
        .distinct()
        .collect(toList());
  }

  @Test
  void usersTextStaysText() {
    assertThat(find("main").getDomProperty("textContent")).contains(COLUMN, ALLOWED, ROUTE);
    assertThat(find(".headline").getText()).contains(ROUTE, "Your pool of 5 runs dry");
    assertThat(browser.findElements(By.cssSelector("marquee, img, iframe, [onerror], [onfocus]")))
        .isEmpty();
    assertThat(browser.findElements(By.tagName("script"))).hasSize(1);
  }

  @Test
  void findingsAreFilteredSortedAndOpenedByKeyboard() {
    assertThat(shownRules()).containsExactly(Run.ZOMBIE_CALL, Run.LONG, Run.FILE);
    find("#sort").sendKeys("Rule");
    assertThat(shownRules()).containsExactly(Run.FILE, Run.LONG, Run.ZOMBIE_CALL);
    new Actions(browser).sendKeys("/", "ARCHIVE <marquee").perform();
    assertThat(shownRules()).containsExactly(Run.FILE);
    assertThat(find("#shown").getText()).startsWith("1 of ");
    find("#sort").sendKeys(Keys.TAB);
    new Actions(browser).sendKeys(Keys.ENTER).perform();
    assertThat(find(".finding[open]").getText())
        .contains(COLUMN, "HtmlReportIT.archive(", "library frame", "Where the transaction began")
        .doesNotContain("java.nio.file.Files.writeString");
  }

  @Test
  void aLinkOpensItsFindingEvenIfTheFilterHidesIt() throws Exception {
    find("#level").sendKeys("Violations");
    assertThat(shownRules()).containsExactly(Run.FILE);
    find(".costliest a").click();
    await(() -> shownRules().contains(Run.ZOMBIE_CALL));
    browser.navigate().refresh();
    assertThat(find(".finding[open]").getText()).contains(ROUTE);
  }

  @Test
  void itFitsAPhoneAndFollowsTheDarkSetting() {
    String light = find("body").getCssValue("background-color");
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 360, "height", 740, "deviceScaleFactor", 1, "mobile", true));
    browser.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", "dark"))));
    try {
      browser.executeScript("document.querySelectorAll('details').forEach(d => d.open = true)");
      assertThat(find("html").getDomProperty("scrollWidth")).isEqualTo("360");
      assertThat(find("td.n").getSize().width).isGreaterThan(40);
      assertThat(find("body").getCssValue("background-color")).isNotEqualTo(light);
    } finally {
      browser.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
      browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of());
    }
  }
}
