package dev.lockstep.random;

import dev.lockstep.random.distribution.Binomial;
import dev.lockstep.random.distribution.BoundedInteger;
import dev.lockstep.random.distribution.FixedTransform;
import dev.lockstep.random.distribution.Gamma;
import dev.lockstep.random.distribution.LogNormal;
import dev.lockstep.random.distribution.Poisson;
import dev.lockstep.random.distribution.Transform;
import dev.lockstep.random.distribution.ValueKind;
import dev.lockstep.random.distribution.WeightedChoice;
import java.lang.foreign.MemorySegment;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A kind of random value, with its parameters. Each value takes a fixed number of a stream's words, and has the same bits as
 * the CUDA header's. Distributions are immutable. Each factory throws {@link IllegalArgumentException} for a parameter that
 * is out of range.
 *
 * {@snippet :
 * RandomStream random = Generator.DEFAULT.stream(42, 0);
 * double wait = random.nextDouble(Distribution.gamma(2.5));
 * long arrivals = random.nextLong(Distribution.poisson(40));
 * }
 */
public final class Distribution {
    /** The words themselves, as from {@link RandomStream#nextInt()}. */
    public static final Distribution BITS = new Distribution(FixedTransform.BITS);

    /** Floats, as from {@link RandomStream#nextFloat()}. */
    public static final Distribution UNIFORM = new Distribution(FixedTransform.UNIFORM);

    /** Doubles, as from {@link RandomStream#nextDouble()}. */
    public static final Distribution UNIFORM_DOUBLE = new Distribution(FixedTransform.UNIFORM_DOUBLE);

    /** Floats, as from {@link RandomStream#nextGaussian()}. */
    public static final Distribution NORMAL = new Distribution(FixedTransform.NORMAL);

    /** Standard normals as doubles, between -9.09 and 9.09. */
    public static final Distribution NORMAL_DOUBLE = new Distribution(FixedTransform.NORMAL_DOUBLE);

    /** Exponentials with mean 1, as doubles above 0. */
    public static final Distribution EXPONENTIAL = new Distribution(FixedTransform.EXPONENTIAL);

    final Transform transform;

    private Distribution(Transform transform) {
        this.transform = transform;
    }

    /** Doubles whose logarithms are normal, with mean {@code mu} and standard deviation {@code sigma}. None may overflow. */
    public static Distribution logNormal(double mu, double sigma) {
        return new Distribution(new LogNormal(mu, sigma));
    }

    /** Gamma variates with scale 1, as doubles. The shape is above 0 and at most 1e15. */
    public static Distribution gamma(double shape) {
        return new Distribution(new Gamma(shape));
    }

    /** Poisson counts, as longs. The mean is from 0 to 1e15. */
    public static Distribution poisson(double mean) {
        return new Distribution(new Poisson(mean));
    }

    /** The successes in 0 to 1e15 trials that each succeed with probability {@code p}, as longs. */
    public static Distribution binomial(long trials, double p) {
        return new Distribution(new Binomial(trials, p));
    }

    /** Equally likely longs from 0 to {@code bound - 1}. */
    public static Distribution integer(long bound) {
        return new Distribution(new BoundedInteger(bound));
    }

    /** Indexes of the weights, from 0, as longs. Each is drawn in proportion to its weight. */
    public static Distribution weights(double... weights) {
        return new Distribution(new WeightedChoice(weights));
    }

    /**
     * Reads a name and its parameters, such as {@code normal-double} or {@code binomial:100,0.25}.
     *
     * @throws IllegalArgumentException for an unknown name, or parameters that are missing, malformed or out of range
     */
    public static Distribution of(String text) {
        return new Distribution(DistributionText.parse(text));
    }

    /** The size of a value in memory, which is 4 or 8. */
    public int bytes() {
        return transform.kind().bytes();
    }

    /** The number of 32-bit words that each value takes from a stream, which is 1, 2 or 4. */
    public int words() {
        return transform.kind().words();
    }

    long valuesIn(long size) {
        if (size % bytes() != 0) {
            throw new IllegalArgumentException(size + " bytes are not a whole number of " + bytes() + "-byte values");
        }
        return size / bytes();
    }

    long valuesToFill(MemorySegment out) {
        if (out.isReadOnly()) {
            throw new IllegalArgumentException("a read-only segment cannot be filled");
        }
        return valuesIn(out.byteSize());
    }

    void require(ValueKind.Type type) {
        if (transform.kind().type() != type) {
            throw new IllegalArgumentException("the values of " + DistributionText.name(transform.kind()) + " are "
                    + plural(transform.kind().type()) + ", not " + plural(type));
        }
    }

    private static String plural(ValueKind.Type type) {
        return type.name().toLowerCase(Locale.ROOT) + "s";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Distribution that && toString().equals(that.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    /** The name and parameters, which {@link #of} reads back. */
    @Override
    public String toString() {
        return DistributionText.print(transform);
    }
}
