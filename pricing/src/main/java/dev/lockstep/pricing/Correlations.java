package dev.lockstep.pricing;

import java.util.List;

/** Reads and factors a correlation matrix that is given in the compact form of {@link BlackScholes}. */
final class Correlations {
    /** A smaller pivot is only rounding error, and means that the earlier assets determine this one. */
    private static final double ZERO = 1e-12;

    private Correlations() {}

    static double between(int count, List<Double> correlations, int i, int j) {
        if (i == j) {
            return 1;
        }
        int row = Math.min(i, j);
        int column = Math.max(i, j);
        return correlations.get(correlations.size() == 1 ? 0 : row * (2 * count - row - 1) / 2 + column - row - 1);
    }

    /**
     * Computes the Cholesky factor of the correlation matrix, which may be singular.
     *
     * @throws InvalidOptionException if the matrix is not positive semidefinite
     */
    static double[][] factor(int count, List<Double> correlations) {
        var factor = new double[count][count];
        for (int i = 0; i < count; i++) {
            for (int j = 0; j <= i; j++) {
                double rest = between(count, correlations, i, j);
                for (int k = 0; k < j; k++) {
                    rest -= factor[i][k] * factor[j][k];
                }
                if (j == i ? rest < -ZERO : factor[j][j] == 0 && rest * rest > ZERO) {
                    String hint = correlations.size() == 1
                            ? "one for all pairs of " + count + " assets is at least -1/" + (count - 1)
                            : "their matrix is not positive semidefinite";
                    throw new InvalidOptionException("correlation", "no assets can have these correlations: " + hint);
                }
                if (j == i) {
                    factor[i][i] = rest > ZERO ? Math.sqrt(rest) : 0;
                } else if (factor[j][j] > 0) {
                    factor[i][j] = rest / factor[j][j];
                }
            }
        }
        return factor;
    }
}
