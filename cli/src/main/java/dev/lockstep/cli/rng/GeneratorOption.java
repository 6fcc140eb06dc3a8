package dev.lockstep.cli.rng;

import dev.lockstep.cli.console.UsageException;
import dev.lockstep.random.Generator;
import dev.lockstep.random.SampleOptions;
import dev.lockstep.random.SampleStream;
import dev.lockstep.random.Sobol;
import java.util.Locale;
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

    String name() {
        return text.strip().toLowerCase(Locale.ROOT);
    }

    String cudaHeader() {
        Sobol points = sobol(0, 0);
        return points == null ? generator().cudaHeader() : points.cudaHeader();
    }

    SampleStream open(long seed, long stream, SampleOptions options) {
        Sobol points = sobol(seed, stream);
        return points == null ? SampleStream.of(generator(), seed, stream, options) : SampleStream.of(points, options);
    }

    private @Nullable Sobol sobol(long seed, long stream) {
        if (name().matches("sobol(-plain)?") == (dimensions == null)) {
            throw new UsageException("--dimensions goes with --generator sobol or sobol-plain, which need it");
        }
        if (dimensions == null) {
            return null;
        }
        return name().equals("sobol") ? Sobol.scrambled(dimensions, seed, stream) : Sobol.plain(dimensions);
    }

    private Generator generator() {
        try {
            return Generator.of(text);
        } catch (IllegalArgumentException e) {
            throw new UsageException(e.getMessage() + " ('lockstep rng search' finds parameter sets)");
        }
    }
}
