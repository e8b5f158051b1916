package dev.txhound.instrument.integration.fit;

import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.txhound.instrument.integration.Catalogue;
import dev.txhound.instrument.integration.jta.JtaIntegration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Holds each integration against the real jars of the versions that it says it fits. */
class FitTest {
  /** The folders to check, as {@code hikari,jetty}. Without it, all are. */
  private static final String ONLY = System.getProperty("fit.only", "");

  /** More versions, as {@code HikariCP=5.0.1,Jetty 12=12.0.8}. */
  private static final String ALSO = System.getProperty("fit.also", "");

  private final Map<String, Declaration> byFolder = new TreeMap<>();

  FitTest() {
    byFolder.put("jta", new Declaration(new JtaIntegration(), List.of()));
    for (Catalogue.Entry entry : Catalogue.ENTRIES) {
      byFolder.put(entry.name.split("\\.", 2)[0], new Declaration(entry.create(), entry.packages));
    }
  }

  @TestFactory
  Stream<DynamicTest> eachNameIsInTheVersionsThatAreDeclared() throws Exception {
    addVersions();
    byFolder.values().removeIf(declaration -> declaration.ranges.isEmpty());
    if (!ONLY.isEmpty()) {
      List<String> folders = List.of(ONLY.split(",", -1));
      assertThat(byFolder.keySet()).as("the folders with a range").containsAll(folders);
      byFolder.keySet().retainAll(folders);
    }
    Path output = Repository.fetch(Versions.jarsOf(ranges()));
    return byFolder.entrySet().stream()
        .map(one -> dynamicTest(one.getKey(), () -> check(one.getKey(), one.getValue(), output)));
  }

  private static void check(String folder, Declaration declaration, Path output) throws Exception {
    List<String> missing = Versions.jarsOf(declaration.ranges);
    missing.removeIf(jar -> Files.exists(Repository.fileOf(jar)));
    assertTrue(missing.isEmpty(), "Maven could not fetch " + missing + ": see " + output);
    List<String> faults = declaration.faults();
    assertTrue(faults.isEmpty(), folder + " does not fit:\n  " + String.join("\n  ", faults));
  }

  private void addVersions() {
    for (String item : ALSO.isEmpty() ? new String[0] : ALSO.split(",", -1)) {
      String[] pair = item.split("=", 2);
      List<Versions> named = ranges();
      named.removeIf(range -> pair.length < 2 || !range.title.equals(pair[0]));
      assertThat(named).as("the ranges that %s names, as TITLE=VERSION", item).isNotEmpty();
      named.forEach(range -> range.add(pair[1]));
    }
  }

  @Test
  void anIntegrationHasARangeUnlessTheDocsSayThatItIsUntested() throws IOException {
    Stream<String> untested =
        Pattern.compile("`(\\w+)`").matcher(section("Untested")).results().map(it -> it.group(1));
    byFolder.values().removeIf(declaration -> !declaration.ranges.isEmpty());
    assertThat(byFolder.keySet()).containsExactlyInAnyOrderElementsOf(untested.collect(toList()));
  }

  @Test
  void theDocsListTheRanges() throws IOException {
    List<String> rows =
        ranges().stream()
            .map(range -> range.row)
            .distinct()
            .sorted(String.CASE_INSENSITIVE_ORDER)
            .collect(toList());
    Path table = Files.write(Path.of("target", "ranges.md"), rows);
    assertThat(section("Versions").lines().filter(line -> line.startsWith("| ")).skip(1))
        .as("the table in docs/support.md, whose right rows are in %s", table.toAbsolutePath())
        .containsExactlyElementsOf(rows);
  }

  /** Empty if the page has none of that name. */
  private static String section(String heading) throws IOException {
    return Stream.of(Files.readString(Path.of("../docs/support.md")).split("(?m)^##+ ", -1))
        .filter(section -> section.lines().findFirst().orElse("").equals(heading))
        .findFirst()
        .orElse("");
  }

  private List<Versions> ranges() {
    return byFolder.values().stream().flatMap(one -> one.ranges.stream()).collect(toList());
  }
}
