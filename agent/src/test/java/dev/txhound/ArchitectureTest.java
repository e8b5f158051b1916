package dev.txhound;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds the layout that docs/architecture.md describes. */
class ArchitectureTest {
  /** Each may use only those after it. */
  private static final List<String> LAYERS =
      List.of(
          "build", "cli", "report", "boot", "attach", "live", "probe", "weave", "rules", "targets",
          "track", "log", "config", "sql", "stack");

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
        .resideInAnyPackage(packages("track", "rules", "targets"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "net.bytebuddy..", "java.lang.instrument..", "java.lang.reflect..", "java.sql..")
        .check(AGENT);
  }

  @Test
  void probesWriteNoBytecodeAndNoAreaKnowsAnother() {
    noClasses()
        .that()
        .resideInAnyPackage(packages("probe"))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("net.bytebuddy..")
        .check(AGENT);
    slices().matching("dev.txhound.probe.(*)..").should().notDependOnEachOther().check(AGENT);
  }

  @Test
  void onlyTheJdbcProbesNeedTheModuleJavaSql() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.txhound.probe.jdbc")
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
}
