package dev.lockstep.architecture;

import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.core.domain.JavaModifier.SYNTHETIC;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaType;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every public name is a promise, so each is listed in public-api.txt. Lines are added there, and never removed. */
class PublicApiTest {
    private static final List<String> PACKAGES =
            Code.PUBLIC.stream().map(module -> "dev.lockstep." + module).toList();

    /** What every class or enum has. */
    private static final Set<String> UNIVERSAL = Set.of("equals", "hashCode", "toString", "values", "valueOf");

    @Test
    void onlyThePublicPackagesAreExportedToEveryone() {
        List<String> exported = Code.MODULES.stream()
                .filter(module -> Files.exists(Code.classes(module).resolve("module-info.class")))
                .flatMap(module -> ModuleFinder.of(Code.classes(module)).findAll().stream())
                .flatMap(module -> module.descriptor().exports().stream())
                .filter(export -> !export.isQualified())
                .map(ModuleDescriptor.Exports::source)
                .toList();
        assertThat(exported)
                .containsExactlyInAnyOrderElementsOf(PACKAGES.stream()
                        .filter(name -> !name.equals("dev.lockstep.spark"))
                        .toList());
    }

    @Test
    void thePublicNamesAreThoseThatWerePromised() throws IOException {
        List<String> found = Code.CLASSES.stream()
                .filter(type -> PACKAGES.contains(type.getPackageName()) && isPublic(type))
                .flatMap(PublicApiTest::lines)
                .map(line -> line.replaceAll("\\bjava\\.[a-z.]+\\.|dev\\.lockstep\\.", ""))
                .sorted()
                .toList();
        Files.write(Path.of("target/public-api.txt"), found);
        List<String> promised = Files.readAllLines(Path.of("public-api.txt"));
        assertThat(promised.stream().filter(line -> !found.contains(line)))
                .as("gone or changed, which breaks users' programs")
                .isEmpty();
        assertThat(found.stream().filter(line -> !promised.contains(line)))
                .as("new: if users need these, copy architecture/target/public-api.txt over the list")
                .isEmpty();
    }

    private static boolean isPublic(JavaClass type) {
        return type.getModifiers().contains(PUBLIC)
                && type.getEnclosingClass().map(PublicApiTest::isPublic).orElse(true);
    }

    private static Stream<String> lines(JavaClass type) {
        Stream<String> supertypes = Stream.concat(type.getSuperclass().stream(), type.getInterfaces().stream())
                .map(parent -> type.getName() + " is " + parent.getName());
        Stream<String> members = type.getMembers().stream()
                .filter(member -> member.getModifiers().contains(PUBLIC)
                        && !member.getModifiers().contains(SYNTHETIC)
                        && !UNIVERSAL.contains(member.getName()))
                .map(member -> type.getName() + "." + member.getName() + signature(member) + marks(member));
        return Stream.concat(supertypes, members);
    }

    private static String signature(JavaMember member) {
        if (member instanceof JavaCodeUnit code) {
            return code.getParameterTypes().stream().map(JavaType::getName).collect(joining(", ", "(", ")"))
                    + (code instanceof JavaMethod ? ": " + code.getReturnType().getName() : "")
                    + code.getExceptionTypes().stream()
                            .map(thrown -> " throws " + thrown.getName())
                            .collect(joining());
        }
        return ": " + ((JavaField) member).getType().getName();
    }

    private static String marks(JavaMember member) {
        return (member.getModifiers().contains(JavaModifier.STATIC) ? " static" : "")
                + (member.getModifiers().contains(JavaModifier.ABSTRACT) ? " abstract" : "");
    }
}
