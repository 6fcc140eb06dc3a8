package dev.lockstep.random;

import dev.lockstep.random.warp.WarpParameters;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The name of a {@link Generator} or of a kind of {@link Sobol} points, for a program whose users may type either. */
public final class SequenceName {
    private static final String SCRAMBLED = "sobol";
    private static final String PLAIN = "sobol-plain";

    private final String text;
    private final @Nullable Generator generator;

    /**
     * Reads {@code sobol}, {@code sobol-plain}, or what {@link Generator#of} takes.
     *
     * @throws IllegalArgumentException for an unknown name, or a parameter set that {@link Generator#of} refuses
     */
    public SequenceName(String given) {
        text = given.strip().toLowerCase(Locale.ROOT);
        if (!text.startsWith(WarpParameters.PREFIX) && !all().contains(text)) {
            throw new IllegalArgumentException(
                    "there is no generator '" + given + "': use " + String.join(", ", all()) + ", or a parameter set");
        }
        generator = text.equals(SCRAMBLED) || text.equals(PLAIN) ? null : Generator.of(text);
    }

    /** All names, apart from parameter sets. */
    public static List<String> all() {
        return Stream.concat(Generator.all().stream().map(Generator::toString), Stream.of(SCRAMBLED, PLAIN))
                .toList();
    }

    public boolean isSobol() {
        return generator == null;
    }

    public boolean usesSeed() {
        return !text.equals(PLAIN);
    }

    /** Returns the CUDA header. Only Sobol points have dimensions. */
    public String cudaHeader(int dimensions) {
        return generator == null ? Sobol.plain(dimensions).cudaHeader() : generator.cudaHeader();
    }

    /**
     * Opens the values. Only Sobol points have dimensions.
     *
     * @throws IllegalArgumentException as {@link SampleStream#of} does, or for a stream other than 0 of plain Sobol points
     */
    public SampleStream open(int dimensions, long seed, long stream, SampleOptions options) {
        if (generator != null) {
            return SampleStream.of(generator, seed, stream, options);
        }
        if (!usesSeed() && stream != 0) {
            throw new IllegalArgumentException(PLAIN + " has only stream 0: " + SCRAMBLED + " has independent streams");
        }
        return SampleStream.of(
                usesSeed() ? Sobol.scrambled(dimensions, seed, stream) : Sobol.plain(dimensions), options);
    }

    @Override
    public String toString() {
        return text;
    }
}
