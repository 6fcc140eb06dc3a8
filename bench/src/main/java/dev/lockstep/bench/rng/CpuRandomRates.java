package dev.lockstep.bench.rng;

import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.bench.measure.Stopwatch;
import dev.lockstep.random.Distribution;
import dev.lockstep.random.Generator;
import dev.lockstep.random.RandomStream;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.random.RandomGeneratorFactory;

/**
 * Measures the generators on one CPU thread, against one of the JDK's. Each fills an array that fits in the L2 cache.
 */
final class CpuRandomRates {
    private static final String JDK = "L64X128MixRandom";
    private static final int VALUES = 1 << 14;
    private static final int FILLS_IN_SAMPLE = 256;

    /**
     * Enough fills for the process to switch from scalar to vector code, and for the JIT to compile both vector loops.
     */
    private static final int WARM_UP_FILLS = 1 << 14;

    private CpuRandomRates() {}

    static List<RateRow> words() {
        RandomGenerator jdk = RandomGeneratorFactory.of(JDK).create(1);
        long[] longs = new long[VALUES / 2];
        int[] words = new int[VALUES];
        warmUp();
        RateRow baseline = bytes(JDK, () -> {
                    for (int i = 0; i < longs.length; i++) {
                        longs[i] = jdk.nextLong();
                    }
                })
                .withNote("nextLong");
        var rows = new ArrayList<>(List.of(baseline));
        for (Generator generator : Generator.all()) {
            RandomStream random = generator.stream(1, 0);
            rows.add(bytes(generator.toString(), () -> random.fill(words))
                    .withBaseline(baseline)
                    .withNote("fill"));
        }
        RandomStream random = Generator.DEFAULT.stream(1, 0);
        rows.add(bytes(Generator.DEFAULT + ", one at a time", () -> {
                    for (int i = 0; i < longs.length; i++) {
                        longs[i] = random.nextLong();
                    }
                })
                .withBaseline(baseline)
                .withNote("nextLong"));
        return rows;
    }

    static List<RateRow> normals() {
        RandomGenerator jdk = RandomGeneratorFactory.of(JDK).create(1);
        RandomStream random = Generator.DEFAULT.stream(1, 0);
        float[] normals = new float[VALUES];
        double[] doubles = new double[VALUES];
        warmUp();
        double jdkRate = rate(() -> {
            for (int i = 0; i < normals.length; i++) {
                normals[i] = (float) jdk.nextGaussian();
            }
        });
        RateRow baseline = RateRow.of(JDK, jdkRate, RngBenchmark.NORMALS).withNote("nextGaussian, which makes doubles");
        return List.of(
                baseline,
                RateRow.of(Generator.DEFAULT.toString(), rate(() -> random.fillNormal(normals)), RngBenchmark.NORMALS)
                        .withBaseline(baseline)
                        .withNote("fillNormal"),
                RateRow.of(
                                Generator.DEFAULT + ", doubles",
                                rate(() -> random.fill(Distribution.NORMAL_DOUBLE, doubles)),
                                RngBenchmark.NORMALS)
                        .withBaseline(baseline)
                        .withNote("fill"));
    }

    private static void warmUp() {
        int[] words = new int[VALUES];
        for (String each : List.of("warp1024", "warp2048")) {
            RandomStream random = Generator.of(each).stream(1, 0);
            for (int i = 0; i < WARM_UP_FILLS; i++) {
                random.fill(words);
            }
        }
    }

    private static RateRow bytes(String name, Runnable fill) {
        return RateRow.of(name, rate(fill) * Integer.BYTES, RateRow.BYTES);
    }

    private static double rate(Runnable fill) {
        double seconds = Stopwatch.onCpu(() -> {
            for (int i = 0; i < FILLS_IN_SAMPLE; i++) {
                fill.run();
            }
        });
        return (double) VALUES * FILLS_IN_SAMPLE / seconds;
    }
}
