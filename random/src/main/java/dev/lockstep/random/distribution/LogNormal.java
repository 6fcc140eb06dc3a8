package dev.lockstep.random.distribution;

import java.util.List;

/** Gives e to the power of a normal that has the mean {@code mu} and the standard deviation {@code sigma}. */
public record LogNormal(double mu, double sigma) implements Transform {
    /** The exponential of this is just below the largest double. */
    private static final double MAX_EXPONENT = 709.78;

    public LogNormal {
        if (!(Double.isFinite(mu) && sigma >= 0)) {
            throw new IllegalArgumentException(
                    "a log-normal needs a finite mu and a sigma of 0 or more, not " + mu + " and " + sigma);
        }
        if (Math.fma(sigma, DoubleNormal.LIMIT, mu) > MAX_EXPONENT) {
            throw new IllegalArgumentException("a log-normal with mu " + mu + " and sigma " + sigma
                    + " has values too large for a double: keep mu + " + DoubleNormal.LIMIT + " sigma at most "
                    + MAX_EXPONENT);
        }
    }

    @Override
    public ValueKind kind() {
        return ValueKind.LOG_NORMAL;
    }

    @Override
    public long bits(long high, long low) {
        return Double.doubleToRawLongBits(PortableFunctions.exp(Math.fma(sigma, DoubleNormal.of(high), mu)));
    }

    @Override
    public List<Number> parameters() {
        return List.of(mu, sigma);
    }
}
