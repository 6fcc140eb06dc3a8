package dev.lockstep.random.sobol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;

/**
 * Reads the direction numbers of Stephen Joe and Frances Y. Kuo, "Constructing Sobol sequences with better two-dimensional
 * projections" (2008). The build copies their file and its licence from the Hipparchus library.
 */
public final class DirectionNumbers {
    public static final int MAX_DIMENSIONS = 21_201;

    /** The direction numbers of each dimension, and the bits of each number. */
    public static final int BITS = Integer.SIZE;

    /** The longest table that has been read. */
    private static int[] known = new int[0];

    private DirectionNumbers() {}

    /** Returns the numbers of at least so many dimensions, one dimension after another. They must not be changed. */
    public static synchronized int[] of(int dimensions) {
        if (known.length < dimensions * BITS) {
            int[] table = new int[dimensions * BITS];
            for (int i = 0; i < BITS; i++) {
                table[i] = Integer.MIN_VALUE >>> i;
            }
            // The file has a heading in the place of the first dimension.
            List<String> lines = lines("new-joe-kuo-6.21201", dimensions);
            for (int dimension = 1; dimension < dimensions; dimension++) {
                System.arraycopy(expand(lines.get(dimension)), 0, table, dimension * BITS, BITS);
            }
            known = table;
        }
        return known;
    }

    /** Returns the numbers as the CUDA code takes them, each with its bits in reverse order. */
    public static int[] reversed(int dimensions) {
        return Arrays.stream(of(dimensions), 0, dimensions * BITS)
                .map(Integer::reverse)
                .toArray();
    }

    /** The lines of Joe and Kuo's licence, which must go with every copy of their numbers. */
    public static List<String> licence() {
        return lines("LICENSE.txt", Integer.MAX_VALUE).stream()
                .dropWhile(line -> !line.contains("Frances Y. Kuo and Stephen Joe"))
                .takeWhile(line -> !line.startsWith("==="))
                .toList();
    }

    /** A line has the dimension, the degree of a primitive polynomial, its inner coefficients, and the first numbers. */
    private static int[] expand(String line) {
        int[] fields = Arrays.stream(line.strip().split("\\s+"))
                .mapToInt(Integer::parseInt)
                .toArray();
        int degree = fields[1];
        int coefficients = fields[2];
        int[] numbers = new int[BITS];
        for (int i = 0; i < degree; i++) {
            numbers[i] = fields[3 + i] << (BITS - 1 - i);
        }
        for (int i = degree; i < BITS; i++) {
            numbers[i] = numbers[i - degree] ^ numbers[i - degree] >>> degree;
            for (int back = 1; back < degree; back++) {
                numbers[i] ^= (coefficients >>> (degree - 1 - back) & 1) * numbers[i - back];
            }
        }
        return numbers;
    }

    private static List<String> lines(String file, int limit) {
        var resource =
                requireNonNull(DirectionNumbers.class.getResourceAsStream(file), file + " is missing from the build");
        try (var reader = new BufferedReader(new InputStreamReader(resource, UTF_8))) {
            return reader.lines().limit(limit).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
