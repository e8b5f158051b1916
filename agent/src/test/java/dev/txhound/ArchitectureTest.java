package dev.txhound;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchCondition;
import com.tngtech.archunit.lang.ConditionEvents;
import com.tngtech.archunit.lang.SimpleConditionEvent;
import dev.txhound.analysis.stack.Origins;
import dev.txhound.instrument.integration.Catalogue;
import dev.txhound.instrument.integration.Integrations;
import dev.txhound.instrument.integration.fit.Code;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the layout that docs/architecture.md describes. */
class ArchitectureTest {

  /** The table of packages, in which each may use only those beneath it. */
  private static final List<String> LAYERS = layersInTheDocs();

  private static final List<String> WINGS =
      List.of(
          "build", "boot", "cli", "report", "instrument", "watch", "analysis", "log", "support");

  private static final Pattern JDK_PACKAGES =
      Pattern.compile("javax\\.(net|sql|transaction\\.xa)\\.|com\\.sun\\.(tools|management)\\.");

  private static final JavaClasses AGENT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.txhound");

  private static List<String> layersInTheDocs() {
    try {
      return Pattern.compile("^\\| `(?!dev)([a-z.]+)` \\|", Pattern.MULTILINE)
          .matcher(
              Files.readString(Path.of("../docs/architecture.md"))
                  .split("## Packages", 2)[1]
                  .split("\n## ", 2)[0])
          .results()
          .map(row -> row.group(1))
          .collect(toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Takes their names without their wings. */
  private static String[] packages(String... layers) {
    return Stream.of(layers).map(layer -> "dev.txhound.*." + layer + "..").toArray(String[]::new);
  }

  private static int layerOf(JavaClass type) {
    String name = type.getPackageName() + ".";
    return IntStream.range(0, LAYERS.size())
        .filter(layer -> name.startsWith("dev.txhound." + LAYERS.get(layer) + "."))
        .findFirst()
        .orElse(-1);
  }

  @Test
  void eachWingStandsTogether() {
    List<String> wings = LAYERS.stream().map(layer -> layer.split("\\.", 2)[0]).collect(toList());
    assertThat(wings)
        .isSortedAccordingTo(Comparator.comparing(WINGS::indexOf))
        .hasSameElementsAs(WINGS);
  }

  @Test
  void importsRunOneWay() {
    assertThat(AGENT)
        .filteredOn(type -> layerOf(type) < 0)
        .as("in no package of the table")
        .isEmpty();
    assertThat(AGENT.stream().flatMap(type -> type.getDirectDependenciesFromSelf().stream()))
        .filteredOn(
            use ->
                layerOf(use.getTargetClass()) >= 0
                    && layerOf(use.getTargetClass()) < layerOf(use.getOriginClass()))
        .isEmpty();
  }

  @Test
  void withinTheReportMergingComesBeforeSizingAndSizingBeforeEachFormat() {
    noClasses()
        .that()
        .resideInAPackage("dev.txhound.report")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.txhound.report.*")
        .check(AGENT);
    slices().matching("dev.txhound.report.(*)").should().beFreeOfCycles().check(AGENT);
  }

  @Test
  void stateMachinesAndRulesKnowNoBytecodeReflectionOrJdbc() {
    noClasses()
        .that()
        .resideInAnyPackage(
            packages(
                "zombie", "work", "wait", "verdict", "gate", "finding", "targets", "track",
                "caller"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "net.bytebuddy..",
            "dev.txhound.support.reflect..",
            "java.lang.instrument..",
            "java.lang.reflect..",
            "java.sql..")
        .check(AGENT);
  }

  @Test
  void probesAndIntegrationsWriteNoBytecodeAndNoAreaOfProbesKnowsAnother() {
    noClasses()
        .that()
        .resideInAnyPackage(packages("probe", "integration"))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("net.bytebuddy..")
        .check(AGENT);
    slices()
        .matching("dev.txhound.instrument.probe.(*)..")
        .should()
        .notDependOnEachOther()
        .check(AGENT);
  }

  @Test
  void onlyTheJdbcProbesAndTheIntegrationsOfLibrariesNeedTheModuleJavaSql() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "dev.txhound.instrument.probe.jdbc..", "dev.txhound.instrument.integration.*")
        .or()
        .resideInAnyPackage(
            "dev.txhound.instrument.integration.jdk..", "dev.txhound.instrument.integration.jta")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.sql..", "javax.sql..")
        .check(AGENT);
  }

  @Test
  void nothingStartsTheHostsLoggingOrJmx() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.util.logging..", "java.lang.management..", "javax.management..")
        .check(AGENT);
  }

  @Test
  void onlyTheLoaderOfIntegrationsKnowsOne() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.txhound.instrument.integration.*..")
        .and()
        .doNotBelongToAnyOf(Integrations.class)
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.txhound.instrument.integration.*..")
        .check(AGENT);
  }

  @Test
  void theCoreNamesNoLibraryAndAnIntegrationNoOtherThanItsOwn() {
    classes()
        .that()
        .doNotBelongToAnyOf(Catalogue.class)
        .and()
        // The names in a released file format.
        .doNotHaveSimpleName("FormerNaming")
        .and()
        // The agent's own copy of a library.
        .doNotHaveSimpleName("PrivateClassLoader")
        .should(
            new ArchCondition<>("name no library but their own") {
              @Override
              public void check(JavaClass type, ConditionEvents events) {
                for (String text : Code.of(type.getName()).texts) {
                  if (namesForeignLibrary(type.getPackageName(), text.replace('/', '.'))) {
                    events.add(
                        SimpleConditionEvent.violated(type, type.getName() + " names " + text));
                  }
                }
              }
            })
        .check(AGENT);
  }

  private static boolean namesForeignLibrary(String inPackage, String text) {
    String integrations = "dev.txhound.instrument.integration.";
    if (inPackage.startsWith(integrations)) {
      String folder = inPackage.substring(integrations.length()).split("\\.", 2)[0];
      // A method's descriptor may name another library's type, so only the start counts.
      return Catalogue.ENTRIES.stream()
          .filter(entry -> !entry.name.startsWith(folder + "."))
          .anyMatch(entry -> entry.packages.stream().anyMatch(text::startsWith));
    }
    String outsideJdk = JDK_PACKAGES.matcher(text).replaceAll("");
    return Catalogue.packages().stream()
        .anyMatch(
            name ->
                outsideJdk.startsWith(name)
                    || outsideJdk.contains("L" + name)
                    || outsideJdk.contains(" " + name));
  }

  /** Origins looks into the URLs of class files, and not into names. */
  @Test
  void theCoreGuessesNothingFromASubstring() {
    noClasses()
        .that()
        .resideInAnyPackage(
            packages(
                "live", "probe", "weave", "zombie", "work", "wait", "verdict", "gate", "track",
                "stack", "library"))
        .and()
        .doNotBelongToAnyOf(Origins.class)
        .should()
        .callMethod(String.class, "contains", CharSequence.class)
        .check(AGENT);
  }
}
