package dev.lockstep.cli.rng;

import dev.lockstep.cli.console.UsageException;
import dev.lockstep.random.Generator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --generator}, to be added with {@code @Mixin}. */
final class GeneratorOption {
    @Option(
            names = "--generator",
            paramLabel = "NAME",
            description = "A name from 'rng list', or a parameter set from 'rng search'. The default is warp1024.")
    private @Nullable String text;

    Generator generator() {
        try {
            return text == null ? Generator.DEFAULT : Generator.of(text);
        } catch (IllegalArgumentException e) {
            throw new UsageException(e.getMessage() + " ('lockstep rng search' finds parameter sets)");
        }
    }
}
