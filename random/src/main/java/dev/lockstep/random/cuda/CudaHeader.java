package dev.lockstep.random.cuda;

import static java.util.stream.Collectors.joining;

import dev.lockstep.random.distribution.DoubleNormal;
import dev.lockstep.random.distribution.Normal;
import dev.lockstep.random.mwc.MwcState;
import dev.lockstep.random.sobol.DirectionNumbers;
import dev.lockstep.random.warp.WarpParameters;
import dev.lockstep.runtime.cuda.KernelSource;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Builds a generator's CUDA header by joining the {@code .cuh} resources and filling in their tables. Text that a user
 * typed never reaches the header: a parameter set is parsed, and then printed again.
 */
public final class CudaHeader {
    /** The header has jump polynomials for 2^10 steps and more. A shorter skip is no slower when taken step by step. */
    private static final int FIRST_JUMP = 10;

    private static final int WORDS_IN_LINE = 8;

    /** Philox, uniforms and float normals. */
    private static final String BASIC = "namespace detail {\n"
            + PhiloxHeader.text().replace("#pragma once\n", "")
            + "}  // namespace detail\n\n"
            + resource("uniform-and-normal.cuh").replace("@CUBICS@", cubics())
            + "\n"
            + resource("basic-draws.cuh");

    /** The part that all of the users' headers have: every distribution, and the generators that belong to one thread. */
    private static final class Core {
        static final String TEXT = String.join(
                "\n",
                BASIC,
                resource("checks.cuh"),
                resource("portable.cuh"),
                resource("normal-double.cuh").replace("@NODES@", nodes()),
                resource("continuous.cuh"),
                resource("counts.cuh"),
                resource("choices.cuh"),
                resource("draws.cuh"),
                resource("mwc.cuh").replace("@MWC_SKIPS@", words(MwcState.skipFactors())),
                resource("philox-stream.cuh"),
                resource("sobol.cuh"));
    }

    private CudaHeader() {}

    /** Builds a warp generator's header. A parameter set without a name gets a namespace from a hash of its text. */
    public static String warp(String name, WarpParameters set) {
        return warp(name, set, Core.TEXT);
    }

    /** Like {@link #warp}, but with only uniforms and float normals, so that Lockstep's own kernels compile sooner. */
    public static String basicWarp(String name, WarpParameters set) {
        return warp(
                name,
                set,
                BASIC + "\nnamespace detail {\ntemplate <class Source>\nusing Draws = BasicDraws<Source>;\n}\n");
    }

    /** The same for kernels that call Philox themselves. */
    public static String basicPhilox() {
        return whole("philox4x32", "", BASIC, "");
    }

    private static String warp(String name, WarpParameters set, String core) {
        String space = name.startsWith(WarpParameters.PREFIX)
                ? "warp_" + HexFormat.of().toHexDigits(name.hashCode())
                : name;
        String parameters = resource("parameters.cuh")
                .replace("@SET@", set.toString())
                .replace("@DEPTH@", String.valueOf(set.depth()))
                .replace("@ROTATIONS@", words(set.rotations()))
                .replace("@MASKS@", words(set.masks()))
                .replace("@FIRST_JUMP@", String.valueOf(FIRST_JUMP))
                .replace("@JUMPS@", words(jumps(set)));
        return whole(
                space,
                resource("warp-usage.cuh"),
                core,
                parameters + "\n" + resource("lane.cuh") + "\n" + resource("generator.cuh"));
    }

    public static String philox() {
        return whole("philox4x32", resource("philox-usage.cuh"), Core.TEXT, "");
    }

    public static String mwc() {
        return whole("mwc160", resource("mwc-usage.cuh"), Core.TEXT, "");
    }

    /** Builds the header that has the direction numbers of the first dimensions of Sobol points. */
    public static String sobol(int dimensions) {
        String licence = DirectionNumbers.licence().stream()
                .map(line -> ("// " + line).stripTrailing())
                .collect(joining("\n"));
        return whole(
                "sobol" + dimensions,
                resource("sobol-usage.cuh"),
                Core.TEXT,
                resource("sobol-directions.cuh")
                        .replace("@LICENCE@", licence)
                        .replace("@DIMENSIONS@", String.valueOf(dimensions))
                        .replace("@DIRECTIONS@", words(DirectionNumbers.reversed(dimensions))));
    }

    private static String whole(String space, String usage, String core, String generator) {
        return resource("header.cuh")
                .replace("@USAGE@\n", usage)
                .replace("@NAME@", space)
                .replace("@CORE@\n", core)
                .replace("\n@GENERATOR@\n\n", generator.isEmpty() ? "" : "\n" + generator + "\n");
    }

    /** Lays polynomials out one after another as 32-bit words, each from its lowest word up. */
    static int[] flatten(List<long[]> polynomials) {
        return polynomials.stream()
                .flatMapToLong(Arrays::stream)
                .boxed()
                .flatMapToInt(pair -> IntStream.of(pair.intValue(), (int) (pair >>> Integer.SIZE)))
                .toArray();
    }

    static String resource(String file) {
        return KernelSource.read(CudaHeader.class.getResourceAsStream(file));
    }

    private static int[] jumps(WarpParameters set) {
        var jumps = new ArrayList<long[]>();
        jumps.add(set.modulus().powerOfX(BigInteger.ONE.shiftLeft(FIRST_JUMP)));
        while (jumps.size() < Long.SIZE - FIRST_JUMP) {
            jumps.add(set.modulus().square(jumps.getLast()));
        }
        return flatten(jumps);
    }

    private static String words(int[] words) {
        return lines(words.length, WORDS_IN_LINE, i -> "0x" + HexFormat.of().toHexDigits(words[i]), "", ",");
    }

    private static String cubics() {
        float[] table = Normal.table();
        return lines(table.length, Normal.TERMS, i -> table[i] + "f", "LOCKSTEP_COPIES(", "),");
    }

    private static String nodes() {
        double[] table = DoubleNormal.table();
        return lines(table.length, 2, i -> String.valueOf(table[i]), "{", "},");
    }

    private static String lines(int count, int inLine, IntFunction<String> item, String open, String close) {
        return IntStream.range(0, count / inLine)
                .mapToObj(line -> IntStream.range(line * inLine, (line + 1) * inLine)
                        .mapToObj(item)
                        .collect(joining(", ", "    " + open, close)))
                .collect(joining("\n"));
    }
}
