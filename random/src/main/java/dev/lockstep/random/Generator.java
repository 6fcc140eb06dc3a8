package dev.lockstep.random;

import dev.lockstep.random.source.Algorithm;
import dev.lockstep.random.source.Catalogue;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/**
 * A random number generator that gives the same numbers on a CPU and in CUDA kernels. A 32-bit word depends only on the
 * generator, the seed, the stream's number and the position in the stream. Generators are immutable, and none is fit
 * for cryptography.
 *
 * {@snippet :
 * RandomStream random = Generator.DEFAULT.stream(42, 0);
 * float[] noise = new float[1 << 20];
 * random.fillNormal(noise);
 * }
 */
public final class Generator {
    /** {@code warp1024}, the smallest warp generator, and the fastest generator on a CPU. */
    public static final Generator DEFAULT = of(Catalogue.DEFAULT);

    final Algorithm algorithm;

    private Generator(Algorithm algorithm) {
        this.algorithm = algorithm;
    }

    /**
     * Returns a generator by its name, in any letter case, or from a parameter set such as {@link GeneratorSearch}
     * finds.
     *
     * @throws IllegalArgumentException for an unknown name, or a set that is malformed or lacks full period
     */
    public static Generator of(String nameOrSet) {
        return new Generator(Catalogue.find(nameOrSet));
    }

    /** The generators that have names. */
    public static List<Generator> all() {
        return Catalogue.entries().stream()
                .map(entry -> new Generator(entry.algorithm()))
                .toList();
    }

    /**
     * Opens one of a seed's numbered streams at its start. No two pairs of seed and number ever reach the same state,
     * except that the streams of {@code mwc160} start at random places in a period of over 2^158.
     *
     * @throws IllegalArgumentException if the number is negative
     */
    public RandomStream stream(long seed, long number) {
        return new RandomStream(this, seed, checkedStream(number), BigInteger.ZERO);
    }

    static long checkedStream(long number) {
        if (number < 0) {
            throw new IllegalArgumentException("streams are numbered from 0 to 2^63 - 1, which leaves out " + number);
        }
        return number;
    }

    /**
     * Returns a CUDA C++ header that gives the same numbers inside a kernel. It includes nothing, and builds with nvcc
     * and NVRTC.
     */
    public String cudaHeader() {
        return algorithm.cudaHeader();
    }

    /** Describes the generator: the size of its state, its period, and how it has been tested. */
    public GeneratorInfo info() {
        return new GeneratorInfo(
                algorithm.stateBits(),
                algorithm.period(),
                algorithm.registers(),
                Catalogue.entries().stream()
                        .filter(entry -> entry.algorithm().name().equals(algorithm.name()))
                        .map(Catalogue.Entry::tests)
                        .findFirst(),
                algorithm instanceof Algorithm.Warp warp
                        ? Optional.of(warp.set().toString())
                        : Optional.empty());
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Generator that && toString().equals(that.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    /** The generator's name or parameter set, which {@link #of} reads back. */
    @Override
    public String toString() {
        return algorithm.name();
    }
}
