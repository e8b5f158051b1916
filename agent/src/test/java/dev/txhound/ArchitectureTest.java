package dev.txhound;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchCondition;
import com.tngtech.archunit.lang.ConditionEvents;
import com.tngtech.archunit.lang.SimpleConditionEvent;
import dev.txhound.integration.Catalogue;
import dev.txhound.integration.Integrations;
import dev.txhound.integration.fit.Code;
import dev.txhound.stack.Origins;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds the layout that docs/architecture.md describes. */
class ArchitectureTest {
  /** Each may use only those after it. */
  private static final List<String> LAYERS =
      List.of(
          "build",
          "cli",
          "report",
          "scan",
          "boot",
          "attach",
          "live",
          "integration",
          "probe",
          "weave",
          "export",
          "zombie",
          "work",
          "verdict",
          "gate",
          "finding",
          "targets",
          "reach",
          "track",
          "caller",
          "log",
          "config",
          "sql",
          "stack",
          "classfile",
          "library",
          "sample",
          "reflect",
          "support");

  private static final Pattern JDK_PACKAGES =
      Pattern.compile("javax\\.(net|sql|transaction\\.xa)\\.|com\\.sun\\.(tools|management)\\.");

  private static final JavaClasses AGENT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.txhound");

  private static String[] packages(List<String> layers) {
    return layers.stream().map(layer -> "dev.txhound." + layer + "..").toArray(String[]::new);
  }

  private static String[] packages(String... layers) {
    return packages(List.of(layers));
  }

  @Test
  void importsRunOneWay() {
    noClasses().should().resideOutsideOfPackages(packages(LAYERS)).check(AGENT);
    for (int i = 1; i < LAYERS.size(); i++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(LAYERS.get(i)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(LAYERS.subList(0, i)))
          .check(AGENT);
    }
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
            packages("zombie", "work", "verdict", "gate", "finding", "targets", "track", "caller"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "net.bytebuddy..",
            "dev.txhound.reflect..",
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
    slices().matching("dev.txhound.probe.(*)..").should().notDependOnEachOther().check(AGENT);
  }

  @Test
  void onlyTheJdbcProbesAndTheIntegrationsOfLibrariesNeedTheModuleJavaSql() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.txhound.probe.jdbc..", "dev.txhound.integration.*")
        .or()
        .resideInAnyPackage("dev.txhound.integration.jdk..", "dev.txhound.integration.jta")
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
        .resideOutsideOfPackage("dev.txhound.integration.*..")
        .and()
        .doNotBelongToAnyOf(Integrations.class)
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.txhound.integration.*..")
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
    String integrations = "dev.txhound.integration.";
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
                "live", "probe", "weave", "zombie", "work", "verdict", "gate", "track", "stack",
                "library"))
        .and()
        .doNotBelongToAnyOf(Origins.class)
        .should()
        .callMethod(String.class, "contains", CharSequence.class)
        .check(AGENT);
  }
}
