package dev.lockstep.cli.rng;

import dev.lockstep.cli.console.UsageException;
import dev.lockstep.random.Generator;
import dev.lockstep.random.SequenceName;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --generator} and {@code --dimensions}, to be added with {@code @Mixin}. */
final class GeneratorOption {
    @Option(
            names = "--generator",
            paramLabel = "NAME",
            description = "A name from 'rng list' (default: warp1024), a set from 'rng search', sobol, or sobol-plain.")
    private String text = Generator.DEFAULT.toString();

    @Option(names = "--dimensions", paramLabel = "D", description = "The coordinates of a Sobol point, 1 to 21201.")
    private @Nullable Integer dimensions;

    SequenceName name() {
        SequenceName name;
        try {
            name = new SequenceName(text);
        } catch (IllegalArgumentException e) {
            throw new UsageException(e.getMessage() + " ('lockstep rng search' finds parameter sets)");
        }
        if (name.isSobol() == (dimensions == null)) {
            throw new UsageException(name.isSobol() ? "add --dimensions D" : "--dimensions needs --generator sobol");
        }
        return name;
    }

    int dimensions() {
        return dimensions == null ? 0 : dimensions;
    }
}
