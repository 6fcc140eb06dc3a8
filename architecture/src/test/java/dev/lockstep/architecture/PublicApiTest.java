package dev.lockstep.architecture;

import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.core.domain.JavaModifier.SYNTHETIC;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaConstructor;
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
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A name that the user docs or the examples show is a promise. public-api.txt lists those, and no line may leave it. */
class PublicApiTest {
    private static final List<String> PACKAGES =
            Code.PUBLIC.stream().map(module -> "dev.lockstep." + module).toList();

    private static final Path PROMISED = Path.of("public-api.txt");

    /** What every class or enum has. */
    private static final Set<String> UNIVERSAL = Set.of("equals", "hashCode", "toString", "values", "valueOf");

    @Test
    void onlyThePublicPackagesAndServiceInterfacesAreExportedToEveryone() {
        List<String> exported = Code.MODULES.stream()
                .filter(module -> Files.exists(Code.classes(module).resolve("module-info.class")))
                .flatMap(module -> ModuleFinder.of(Code.classes(module)).findAll().stream())
                .flatMap(module -> module.descriptor().exports().stream())
                .filter(export -> !export.isQualified())
                .map(ModuleDescriptor.Exports::source)
                .toList();
        assertThat(exported)
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(PACKAGES.stream(), Stream.of("dev.lockstep.pricing.spi"))
                                .filter(name -> !name.equals("dev.lockstep.spark"))
                                .toList());
    }

    @Test
    void everyPromisedNameStillExists() throws IOException {
        Set<String> existing =
                publicTypes().flatMap(type -> lines(type, _ -> true)).collect(toSet());
        assertThat(Files.readAllLines(PROMISED))
                .isNotEmpty()
                .filteredOn(line -> !existing.contains(line))
                .as("gone or changed, which breaks users' programs")
                .isEmpty();
    }

    @Test
    void thePromisedNamesAreThoseThatTheManualShows() throws IOException {
        var shown = new TreeSet<String>();
        Manual.wordsOfEachPage(Path.of("..")).forEach(words -> shown.addAll(shownBy(words)));
        Files.write(Path.of("target").resolve(PROMISED), shown);
        List<String> promised = Files.readAllLines(PROMISED);
        assertThat(promised.stream().filter(line -> !shown.contains(line)))
                .as("promised, but no longer in the manual: show them again")
                .isEmpty();
        assertThat(shown.stream().filter(line -> !promised.contains(line)))
                .as(
                        "newly shown: if they are to be kept for ever, copy architecture/target/public-api.txt over the list")
                .isEmpty();
    }

    /**
     * What a page with these words shows. It shows a type by naming it, or as what a shown member gives, as code with
     * {@code var} does. It shows those members of such a type that it names, in every overload whose parameters it shows.
     */
    private static Set<String> shownBy(Set<String> words) {
        Set<JavaClass> all = publicTypes().collect(toSet());
        var types = new HashSet<>(all);
        types.removeIf(type -> !words.contains(type.getSimpleName()));
        Predicate<JavaMember> shown = member -> (comesWithItsType(member) || words.contains(nameInCode(member)))
                && parameterTypes(member)
                        .allMatch(
                                type -> types.contains(type) || !type.getName().startsWith("dev.lockstep."));
        for (boolean grew = true; grew; ) {
            grew = types.addAll(types.stream()
                    .flatMap(PublicApiTest::publicMembers)
                    .filter(shown)
                    .flatMap(member -> member.getAllInvolvedRawTypes().stream())
                    .filter(all::contains)
                    .toList());
        }
        return types.stream().flatMap(type -> lines(type, shown)).collect(toSet());
    }

    private static String nameInCode(JavaMember member) {
        return member instanceof JavaConstructor ? member.getOwner().getSimpleName() : member.getName();
    }

    private static Stream<JavaClass> parameterTypes(JavaMember member) {
        return member instanceof JavaCodeUnit code ? code.getRawParameterTypes().stream() : Stream.empty();
    }

    /** An enum's constants, an interface's methods, and the method that try-with-resources calls. */
    private static boolean comesWithItsType(JavaMember member) {
        return member.getModifiers().contains(JavaModifier.ENUM)
                || (member.getOwner().isInterface() && !member.getModifiers().contains(JavaModifier.STATIC))
                || member.getName().equals("close");
    }

    private static Stream<JavaClass> publicTypes() {
        return Code.CLASSES.stream().filter(type -> PACKAGES.contains(type.getPackageName()) && isPublic(type));
    }

    private static boolean isPublic(JavaClass type) {
        return type.getModifiers().contains(PUBLIC)
                && type.getEnclosingClass().map(PublicApiTest::isPublic).orElse(true);
    }

    private static Stream<JavaMember> publicMembers(JavaClass type) {
        return type.getMembers().stream()
                .filter(member -> member.getModifiers().contains(PUBLIC)
                        && !member.getModifiers().contains(SYNTHETIC)
                        && !UNIVERSAL.contains(member.getName()));
    }

    /** The lines of public-api.txt for a type and some of its members. */
    private static Stream<String> lines(JavaClass type, Predicate<JavaMember> wanted) {
        Stream<String> supertypes = Stream.concat(type.getSuperclass().stream(), type.getInterfaces().stream())
                .map(parent -> type.getName() + " is " + parent.getName());
        Stream<String> members = publicMembers(type)
                .filter(wanted)
                .map(member -> type.getName() + "." + member.getName() + signature(member) + marks(member));
        return Stream.concat(supertypes, members)
                .map(line -> line.replaceAll("\\bjava\\.[a-z.]+\\.|dev\\.lockstep\\.", ""));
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
