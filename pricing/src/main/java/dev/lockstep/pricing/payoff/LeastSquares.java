package dev.lockstep.pricing.payoff;

import java.util.Arrays;

/** A small regression by its normal equations, in a fixed order of operations, so that every machine gets the same bits. */
final class LeastSquares {
    /** A regressor of which earlier ones leave less than this share unexplained gets the coefficient 0. */
    private static final double DEPENDENT = 1e-10;

    /** Only on and above the diagonal. The last column holds the products with the target. */
    private final double[][] products;

    LeastSquares(int regressors) {
        products = new double[regressors][regressors + 1];
    }

    /** Adds an observation. Regressors past the number given are ignored. */
    void add(double[] regressors, double target, double weight) {
        int size = products.length;
        for (int i = 0; i < size; i++) {
            double[] row = products[i];
            double factor = weight * regressors[i];
            for (int j = i; j < size; j++) {
                row[j] += factor * regressors[j];
            }
            row[size] += factor * target;
        }
    }

    /** The coefficients. Call it once. */
    double[] solve() {
        int size = products.length;
        var floors = new double[size];
        Arrays.setAll(floors, i -> DEPENDENT * products[i][i]);
        for (int i = 0; i < size; i++) {
            for (int below = i + 1; below < size && products[i][i] > floors[i]; below++) {
                double share = products[i][below] / products[i][i];
                for (int j = below; j <= size; j++) {
                    products[below][j] -= share * products[i][j];
                }
            }
        }
        var coefficients = new double[size];
        for (int i = size - 1; i >= 0; i--) {
            double rest = products[i][size];
            for (int j = i + 1; j < size; j++) {
                rest -= products[i][j] * coefficients[j];
            }
            coefficients[i] = products[i][i] > floors[i] ? rest / products[i][i] : 0;
        }
        return coefficients;
    }
}
