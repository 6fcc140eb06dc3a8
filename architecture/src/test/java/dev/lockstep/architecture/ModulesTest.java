package dev.lockstep.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static dev.lockstep.architecture.Code.CLASSES;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.library.GeneralCodingRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** The rules of docs/architecture.md. */
class ModulesTest {
    /** What each module may use beside the JDK and JSpecify: our modules by name, and libraries by package. */
    private static final Map<String, String> USES = Map.ofEntries(
            entry("runtime", ""),
            entry("io", "de.siegmar.fastcsv org.apache.commons.io"),
            entry("random", "runtime"),
            entry("life", "runtime random io"),
            entry("pricing", "runtime random io"),
            entry("particles", "runtime random io org.tomlj"),
            entry(
                    "viewer",
                    "runtime io life particles io.javalin org.eclipse.jetty jakarta.servlet com.fasterxml.jackson"),
            entry("bench", "runtime random life pricing particles viewer"),
            entry(
                    "cli",
                    "runtime io random life pricing particles viewer bench picocli me.tongfei com.fasterxml.jackson"),
            entry("python", "runtime random life"),
            entry("spark", "runtime life pricing org.apache.spark scala"),
            entry("submit", "runtime life pricing cli spark picocli org.apache.spark scala"));

    private static final String[] COMMAND_LINES = {"dev.lockstep.cli..", "dev.lockstep.submit.."};

    @ParameterizedTest
    @FieldSource("dev.lockstep.architecture.Code#MODULES")
    void aModuleUsesOnlyWhatItMay(String module) {
        assertThat(USES).containsKey(module);
        var allowed = new ArrayList<>(List.of("java..", "javax..", "jdk..", "org.jspecify.."));
        for (String used : (module + " " + USES.get(module)).strip().split(" ", -1)) {
            allowed.add((USES.containsKey(used) ? "dev.lockstep." + used : used) + "..");
        }
        classes()
                .that()
                .resideInAPackage("dev.lockstep." + module + "..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(allowed.toArray(String[]::new))
                .check(CLASSES);
    }

    @Test
    void onlyTheRuntimeCallsNativeCode() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.lockstep.runtime..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.lang\\.foreign\\.(Linker|SymbolLookup).*")
                .check(CLASSES);
    }

    @Test
    void libraryCodeNeitherPrintsNorExitsNorUsesACommandLine() {
        noClasses()
                .that()
                .resideOutsideOfPackages(COMMAND_LINES)
                .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .orShould()
                .callMethod(Runtime.class, "halt", int.class)
                .orShould()
                .dependOnClassesThat()
                .resideInAnyPackage("picocli..", COMMAND_LINES[0], COMMAND_LINES[1])
                .check(CLASSES);
    }

    @Test
    void theViewerTheCommandLineAndSparkUseOnlyPublicApiAndServiceInterfaces() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.lockstep.[viewer|cli|spark|submit]..")
                .should()
                .dependOnClassesThat(resideInAPackage("dev.lockstep.[random|life|pricing|particles].*..")
                        .and(not(resideInAPackage("dev.lockstep.pricing.spi"))))
                .check(CLASSES);
    }

    @Test
    void anEngineKnowsNoFormatNoHistoryAndNoParticularRule() {
        noClasses()
                .that()
                .resideInAPackage("dev.lockstep.*.engine..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.lockstep.*.[format|toml|view|render|analysis|payoff]..", "dev.lockstep.io..")
                .orShould()
                .dependOnClassesThat()
                .haveSimpleNameEndingWith("Parser")
                .orShould()
                .accessField("dev.lockstep.life.Rule", "LIFE")
                .check(CLASSES);
    }

    @Test
    void aFormatKnowsNoEngine() {
        noClasses()
                .that()
                .resideInAPackage("dev.lockstep.*.[format|toml]..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.lockstep.*.engine..")
                .check(CLASSES);
    }

    @Test
    void aReferenceEngineBorrowsNothingFromTheEnginesThatItChecks() {
        noClasses()
                .that()
                .resideInAPackage("dev.lockstep.*.engine.reference..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "dev.lockstep.*.engine.[cpu|gpu|dense|sparse|hashlife]..", "dev.lockstep.life.circuit..")
                .check(CLASSES);
    }

    /** {@link Math} may round these differently on each processor, and {@link StrictMath} may not. */
    @Test
    void noResultDependsOnTheProcessorsMathematics() {
        var inexact = Set.of(
                "exp", "expm1", "log", "log1p", "log10", "pow", "cbrt", "hypot", "sin", "cos", "tan", "asin", "acos",
                "atan", "atan2", "sinh", "cosh", "tanh");
        assertThat(CLASSES.stream()
                        .filter(type -> type.getName().matches("dev\\.lockstep\\.(random|life|pricing|particles)\\..*"))
                        .flatMap(type -> type.getAccessesFromSelf().stream())
                        .filter(call -> call.getTargetOwner().isEquivalentTo(Math.class)))
                .isNotEmpty()
                .noneMatch(call -> inexact.contains(call.getName()));
    }
}
