package io.millrace;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.core.importer.Location;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;
import java.time.Clock;
import java.time.Instant;
import java.util.stream.Stream;

/** Which module may use which, and what the core must do without. */
@AnalyzeClasses(
    packages = "io.millrace",
    importOptions = {ImportOption.DoNotIncludeTests.class, ArchitectureTest.OwnCode.class})
class ArchitectureTest {
  private static final String[] CORE = packages("job", "predict", "scale", "diagnose", "replay");
  private static final String[] OPERATORS =
      packages("window", "pack", "agent", "split", "probe", "shaded");
  private static final String[] WORKLOADS = packages("workload");

  @ArchTest
  static final ArchRule packagesHaveNoCycles =
      slices().matching("io.millrace.(**)").should().beFreeOfCycles();

  @ArchTest static final ArchRule theCoreUsesNoOtherModule = usesOnly(CORE, CORE);

  @ArchTest static final ArchRule operatorsUseNoOtherModule = usesOnly(OPERATORS, OPERATORS);

  @ArchTest
  static final ArchRule workloadsUseOnlyOperators =
      usesOnly(
          WORKLOADS, Stream.of(WORKLOADS, OPERATORS).flatMap(Stream::of).toArray(String[]::new));

  @ArchTest
  static final ArchRule theCoreKnowsNoEngineFilesOrSockets =
      noClasses()
          .that()
          .resideInAnyPackage(CORE)
          .should()
          .dependOnClassesThat()
          .haveNameMatching(
              "(org\\.apache\\.flink|java\\.(net|sql|nio\\.file|nio\\.channels))\\..*|java\\.io\\.File.*");

  @ArchTest
  static final ArchRule theCoreIsToldTheTime =
      noClasses()
          .that()
          .resideInAnyPackage(CORE)
          .should()
          .callMethod(Instant.class, "now")
          .orShould()
          .callMethod(System.class, "currentTimeMillis")
          .orShould()
          .callMethod(System.class, "nanoTime")
          .orShould()
          .dependOnClassesThat()
          .areAssignableTo(Clock.class);

  @ArchTest
  static final ArchRule namesComeFromTheUsersWorld =
      classes().should().haveNameNotMatching(".*(Manager|Utils?|Helper|Impl)");

  private static ArchRule usesOnly(String[] module, String[] allowed) {
    return noClasses()
        .that()
        .resideInAnyPackage(module)
        .should()
        .dependOnClassesThat(
            resideInAPackage("io.millrace..").and(resideOutsideOfPackages(allowed)));
  }

  private static String[] packages(String... names) {
    return Stream.of(names).map(name -> "io.millrace." + name + "..").toArray(String[]::new);
  }

  /** Leaves out the libraries that are shaded into the operators' jar. */
  static final class OwnCode implements ImportOption {
    @Override
    public boolean includes(Location location) {
      return !location.contains("/shaded/");
    }
  }
}
