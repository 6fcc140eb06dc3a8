package dev.lockstep.random;

import dev.lockstep.random.distribution.Transform;
import java.util.List;
import java.util.stream.Stream;

/** Distributions for tests. */
public final class Distributions {
    /** One of each kind, and one for each method that a kind has. */
    public static final List<Distribution> USUAL = of(
            "bits",
            "uniform",
            "normal",
            "uniform-double",
            "normal-double",
            "exponential",
            "lognormal:0.5,1.25",
            "gamma:0.3",
            "gamma:4.5",
            "poisson:3.5",
            "poisson:20",
            "binomial:30,0.25",
            "binomial:1000,0.9",
            "integer:3000000000",
            "weights:1,0,2.5,0.125");

    /** Parameters at the ends of their ranges, and where the method changes. */
    public static final List<Distribution> EXTREME = of(
            "lognormal:0,0",
            "lognormal:0,78",
            "lognormal:-740,3",
            "lognormal:709.78,0",
            "gamma:4.9e-324",
            "gamma:1e-3",
            "gamma:0.9999999",
            "gamma:1",
            "gamma:1e15",
            "poisson:0",
            "poisson:4.9e-324",
            "poisson:1e-7",
            "poisson:15.999",
            "poisson:16",
            "poisson:1e6",
            "poisson:5e9",
            "poisson:1e15",
            "binomial:0,0.5",
            "binomial:1,0.5",
            "binomial:7,0",
            "binomial:7,1",
            "binomial:31,0.5",
            "binomial:32,0.5",
            "binomial:1e15,1e-15",
            "binomial:1e15,0.5",
            "binomial:1e15,0.9999999999999",
            "binomial:1e15,4.9e-324",
            "integer:1",
            "integer:9223372036854775807",
            "weights:1",
            "weights:0,0,1e308,1e308,0",
            "weights:4.9e-324,0,4.9e-324");

    private Distributions() {}

    public static Stream<Distribution> all() {
        return Stream.concat(USUAL.stream(), EXTREME.stream());
    }

    public static Transform transform(String text) {
        return Distribution.of(text).transform;
    }

    public static Stream<Transform> transforms() {
        return all().map(distribution -> distribution.transform);
    }

    private static List<Distribution> of(String... texts) {
        return Stream.of(texts).map(Distribution::of).toList();
    }
}
