package dev.lockstep.cli.completion;

import dev.lockstep.particles.Scene;
import dev.lockstep.random.SequenceName;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * Copies the tree of commands for picocli's script generator, and adds the values that only completion needs. In an
 * annotation, those lists would slow the start of every command. Where no value matches, the shell completes a file name.
 */
final class CompletionModel {
    /** The label of a positional argument that may be a file. */
    static final String FILE_OR_NAME = "FILE";

    private CompletionModel() {}

    static CommandLine of(CommandSpec root) {
        CommandSpec copy = copy(root);
        CommandSpec census = copy(subcommand(subcommand(root, "life"), "census"));
        // The real "lockstep spark" is on another class path, so its flags and commands are listed here.
        subcommand(copy, "spark")
                .addOption(OptionSpec.builder("--master").type(String.class).build())
                .addOption(OptionSpec.builder("--conf").type(String.class).build())
                .addSubcommand("life", CommandSpec.create().addSubcommand("census", census))
                .addSubcommand("price", copy(subcommand(root, "price")));
        return new CommandLine(copy);
    }

    private static CommandSpec subcommand(CommandSpec parent, String name) {
        return Objects.requireNonNull(parent.subcommands().get(name)).getCommandSpec();
    }

    private static CommandSpec copy(CommandSpec command) {
        CommandSpec copy = CommandSpec.create().name(command.name());
        for (OptionSpec option : command.options()) {
            copy.addOption(OptionSpec.builder(option.names())
                    .type(option.arity().max() > 0 ? String.class : boolean.class)
                    .paramLabel(option.longestName())
                    .hidden(option.hidden())
                    .completionCandidates(values(option, option.longestName()))
                    .build());
        }
        // Picocli offers one list at a position, so the names of a PATTERN and of a SCENE are joined.
        var names = new ArrayList<String>();
        boolean takesFiles = command.positionalParameters().stream()
                .anyMatch(parameter -> List.of("PATTERN", "SCENE").contains(parameter.paramLabel()));
        command.positionalParameters().forEach(parameter -> names.addAll(values(parameter, parameter.paramLabel())));
        copy.addPositional(PositionalParamSpec.builder()
                .index("0..*")
                .paramLabel(takesFiles ? FILE_OR_NAME : "NAME")
                .completionCandidates(names)
                .build());
        command.subcommands().forEach((name, below) -> copy.addSubcommand(name, copy(below.getCommandSpec())));
        return copy;
    }

    private static List<String> values(ArgSpec argument, String name) {
        var values = new ArrayList<String>();
        if (argument.completionCandidates() != null) {
            argument.completionCandidates().forEach(values::add);
        }
        switch (name) {
            case "--device" -> values.addAll(List.of("auto", "cpu", "gpu"));
            case "--generator" -> values.addAll(SequenceName.all());
            case "SCENE" -> values.addAll(Scene.builtInNames());
            default -> {}
        }
        return values;
    }
}
