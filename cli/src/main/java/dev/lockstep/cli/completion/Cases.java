package dev.lockstep.cli.completion;

import static java.util.stream.Collectors.joining;

import dev.lockstep.particles.Scene;
import dev.lockstep.random.Generator;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The branches of the {@code case} in {@code offer.sh}: one for each command, and for each flag that takes a value. */
final class Cases {
    /** Many of these are not of type {@code Path}, since they may also be {@code -} or a name. */
    private static final Pattern FILE_LABEL = Pattern.compile("FILE.*|OUT|PATTERN|PORTFOLIO|SCENE");

    private final StringBuilder text = new StringBuilder();

    private Cases() {}

    static String of(CommandSpec root) {
        var cases = new Cases();
        cases.addCommand(root.name(), root);
        return cases.text.toString();
    }

    private void addCommand(String path, CommandSpec command) {
        var names = new ArrayList<>(command.subcommands().keySet());
        command.positionalParameters().forEach(parameter -> names.addAll(values(parameter)));
        List<String> flags = command.options().stream()
                .filter(option -> !option.hidden())
                .flatMap(option -> Stream.of(option.names()))
                .toList();
        addCase(
                Stream.of(path),
                names,
                flags,
                command.positionalParameters().stream().anyMatch(Cases::takesFile));
        for (OptionSpec option : command.options()) {
            if (option.arity().max() > 0) {
                Stream<String> spellings = Stream.of(option.names()).map(name -> path + " " + name);
                addCase(spellings, values(option), List.of(), takesFile(option));
            }
        }
        command.subcommands().forEach((name, below) -> addCommand(path + " " + name, below.getCommandSpec()));
    }

    private void addCase(Stream<String> paths, List<String> names, List<String> flags, boolean files) {
        text.append(paths.collect(joining("' | '", "        '", "')")));
        if (!names.isEmpty()) {
            text.append(" names='").append(String.join(" ", names)).append("'");
        }
        if (!flags.isEmpty()) {
            text.append(" flags='").append(String.join(" ", flags)).append("'");
        }
        text.append(files ? " files=yes ;;\n" : " ;;\n");
    }

    private static boolean takesFile(ArgSpec argument) {
        return FILE_LABEL.matcher(argument.paramLabel()).matches();
    }

    /** Lists that no help text shows are added here, since every command's start would pay for them in an annotation. */
    private static List<String> values(ArgSpec argument) {
        var values = new ArrayList<String>();
        if (argument.completionCandidates() != null) {
            argument.completionCandidates().forEach(values::add);
        }
        switch (argument instanceof OptionSpec option ? option.longestName() : argument.paramLabel()) {
            case "--device" -> values.addAll(List.of("auto", "cpu", "gpu"));
            case "--generator" -> Generator.all().forEach(generator -> values.add(generator.toString()));
            case "SCENE" -> values.addAll(Scene.builtInNames());
            default -> {}
        }
        return values;
    }
}
