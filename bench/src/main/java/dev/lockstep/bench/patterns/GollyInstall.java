package dev.lockstep.bench.patterns;

import dev.lockstep.life.Rule;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An installed bgolly, with the collections of patterns and rules that came with it. */
record GollyInstall(Path bgolly) {
    /** Golly's own downloads keep a collection beside the program, and a system's packages keep it under "share". */
    Optional<Path> collection(String name) {
        return Stream.of(name, "../share/golly/" + name)
                .map(folder -> bgolly.resolveSibling(folder).normalize())
                .filter(Files::isDirectory)
                .findFirst();
    }

    /** The options with which bgolly runs a pattern file's rule by hashing. */
    List<String> optionsFor(Rule rule, Path file) {
        String name = rule.toString();
        if (name.matches("JvN29|Nobili32|Hutton32")) {
            return List.of("--algorithm", "JvN");
        }
        String ruleFile = name + ".rule";
        return Stream.concat(Stream.of(file.resolveSibling(".")), collection("Rules").stream())
                .filter(folder -> name.matches("[\\w-]+") && Files.isRegularFile(folder.resolve(ruleFile)))
                .findFirst()
                .map(folder -> List.of("--algorithm", "RuleLoader", "--search", folder + "/"))
                .orElseGet(() -> List.of("--algorithm", builtInAlgorithm(rule)));
    }

    private static String builtInAlgorithm(Rule rule) {
        if (rule.toString().matches(".*(History|Super|Investigator)")) {
            return "Super";
        }
        return rule.states() == 2 ? "HashLife" : "Generations";
    }
}
