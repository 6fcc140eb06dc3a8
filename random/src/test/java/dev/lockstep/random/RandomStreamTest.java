package dev.lockstep.random;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Tests the behaviour that every generator must have. */
@ParameterizedClass
@MethodSource("dev.lockstep.random.Generator#all")
class RandomStreamTest {
    private final Generator generator;
    private final SplittableRandom testRandom = new SplittableRandom(1);

    RandomStreamTest(Generator generator) {
        this.generator = generator;
    }

    @Test
    void givesTheKnownAnswers() {
        assertThat(KnownAnswer.of(generator)).hasSizeGreaterThan(10).allSatisfy(known -> {
            RandomStream random = generator.stream(known.seed(), known.stream());
            random.skip(known.calls() * KnownAnswer.LANES);
            long[] values = new long[KnownAnswer.VALUES];
            Arrays.setAll(values, i -> draw(random, i / KnownAnswer.LANES % KnownAnswer.KINDS));
            assertThat(KnownAnswer.summarize(values)).isEqualTo(known.summary());
        });
    }

    private static long draw(RandomGenerator random, int kind) {
        return switch (kind) {
            case 0 -> Integer.toUnsignedLong(random.nextInt());
            case 1 -> random.nextLong();
            case 2 -> Float.floatToRawIntBits(random.nextFloat());
            case 3 -> Double.doubleToRawLongBits(random.nextDouble());
            default -> Integer.toUnsignedLong(Float.floatToRawIntBits((float) random.nextGaussian()));
        };
    }

    @Test
    void arrayFillsOfAnySizesEqualSingleDraws() {
        RandomStream bulk = generator.stream(5, 6);
        RandomStream single = generator.stream(5, 6);
        for (int round = 0; round < 40; round++) {
            int[] ints = new int[size()];
            bulk.fill(ints);
            assertThat(ints).isEqualTo(single.ints(ints.length).toArray());
            long[] longs = new long[size()];
            bulk.fill(longs);
            assertThat(longs).isEqualTo(single.longs(longs.length).toArray());
            double[] doubles = new double[size()];
            bulk.fillUniform(doubles);
            assertThat(doubles).isEqualTo(single.doubles(doubles.length).toArray());
            float[] floats = new float[size()];
            bulk.fillUniform(floats);
            assertThat(floats).isEqualTo(floats(single, Distribution.UNIFORM, floats.length));
            bulk.fillNormal(floats);
            assertThat(floats).isEqualTo(floats(single, Distribution.NORMAL, floats.length));
        }
    }

    @Test
    void segmentFillsAtAnyAlignmentEqualSingleDraws() {
        RandomStream bulk = generator.stream(5, 6);
        RandomStream single = generator.stream(5, 6);
        try (var arena = Arena.ofConfined()) {
            for (int round = 0; round < 60; round++) {
                Distribution distribution = Distributions.USUAL.get(round % Distributions.USUAL.size());
                int count = size();
                MemorySegment out = arena.allocate(round + (long) count * distribution.bytes())
                        .asSlice(round);
                bulk.fill(distribution, out);
                switch (distribution.transform.kind()) {
                    case BITS ->
                        assertThat(out.toArray(JAVA_INT_UNALIGNED))
                                .isEqualTo(single.ints(count).toArray());
                    case UNIFORM_DOUBLE ->
                        assertThat(out.toArray(JAVA_DOUBLE_UNALIGNED))
                                .isEqualTo(single.doubles(count).toArray());
                    case UNIFORM, NORMAL ->
                        assertThat(out.toArray(JAVA_FLOAT_UNALIGNED)).isEqualTo(floats(single, distribution, count));
                    case NORMAL_DOUBLE, EXPONENTIAL, LOG_NORMAL, GAMMA ->
                        assertThat(out.toArray(JAVA_DOUBLE_UNALIGNED))
                                .isEqualTo(DoubleStream.generate(() -> single.nextDouble(distribution))
                                        .limit(count)
                                        .toArray());
                    case POISSON, BINOMIAL, INTEGER, CHOICE ->
                        assertThat(out.toArray(JAVA_LONG_UNALIGNED))
                                .isEqualTo(LongStream.generate(() -> single.nextLong(distribution))
                                        .limit(count)
                                        .toArray());
                }
            }
        }
    }

    @Test
    void aScaledNormalIsTheStreamsOwnAndTakesOneWord() {
        RandomStream scaled = generator.stream(5, 6);
        float[] normals = new float[600];
        generator.stream(5, 6).fillNormal(normals);
        for (int i = 0; i < normals.length; i += 2) {
            assertThat(scaled.nextGaussian(0, 1)).isEqualTo(normals[i]);
            assertThat(scaled.nextGaussian(-3, 2.5)).isEqualTo(-3 + 2.5 * normals[i + 1]);
        }
    }

    @Test
    void otherInheritedDrawsAreMadeOfTheStreamsValues() {
        RandomStream random = generator.stream(5, 6);
        RandomStream plain = generator.stream(5, 6);
        assertThat(random.nextFloat(4)).isEqualTo(4 * plain.nextFloat());
        assertThat(random.nextDouble(1, 3)).isEqualTo(1 + 2 * plain.nextDouble());
        assertThat(random.nextBoolean()).isEqualTo(plain.nextInt() < 0);
        var bytes = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        random.nextBytes(bytes.array());
        assertThat(bytes.getLong()).isEqualTo(plain.nextLong());
    }

    @Test
    void aParallelStreamHasTheSingleDrawsInOrderAndNoMore() {
        int n = 20_000;
        assertParallel(n, random -> random.ints(n).boxed(), RandomStream::nextInt);
        assertParallel(n, random -> random.longs(n).boxed(), RandomStream::nextLong);
        assertParallel(n, random -> random.doubles(n).boxed(), RandomStream::nextDouble);
        assertParallel(n, random -> random.ints(n, -5, 1_500_000_000).boxed(), r -> r.nextInt(-5, 1_500_000_000));
        assertParallel(n, random -> random.longs(n, 1, 7).boxed(), random -> random.nextLong(1, 7));
        assertParallel(n, random -> random.doubles(n, 1, 7).boxed(), random -> random.nextDouble(1, 7));
        assertParallel(
                9,
                random -> random.rngs(9).map(RandomGenerator::nextLong),
                random -> random.copyAndJump().nextLong());
    }

    private <T> void assertParallel(
            int count, Function<RandomStream, Stream<T>> stream, Function<RandomStream, T> draw) {
        RandomStream parallel = generator.stream(5, 6);
        RandomStream single = generator.stream(5, 6);
        assertThat(stream.apply(parallel).parallel().toList())
                .isEqualTo(
                        Stream.generate(() -> draw.apply(single)).limit(count).toList());
        assertThat(parallel.nextLong()).isEqualTo(single.nextLong());
    }

    @Test
    void anEndlessStreamStartsTheSameInParallel() {
        List<Function<RandomStream, Stream<?>>> streams = List.of(
                random -> random.ints().boxed(),
                random -> random.longs().boxed(),
                random -> random.doubles().boxed(),
                random -> random.ints(1, 7).boxed(),
                random -> random.longs(1, 7).boxed().filter(die -> die != 3),
                random -> random.doubles(1, 7).boxed(),
                random -> random.equiDoubles(0, 1, true, false).boxed());
        for (var stream : streams) {
            assertThat(stream.apply(generator.stream(5, 6))
                            .parallel()
                            .limit(20_000)
                            .toArray())
                    .isEqualTo(
                            stream.apply(generator.stream(5, 6)).limit(20_000).toArray());
        }
    }

    private int size() {
        return testRandom.nextInt(1 << testRandom.nextInt(12));
    }

    private static float[] floats(RandomStream random, Distribution distribution, int count) {
        float[] floats = new float[count];
        for (int i = 0; i < count; i++) {
            floats[i] = distribution.equals(Distribution.NORMAL) ? (float) random.nextGaussian() : random.nextFloat();
        }
        return floats;
    }

    @Test
    void skippingEqualsDrawing() {
        RandomStream skipping = generator.stream(-3, 9);
        RandomStream drawing = generator.stream(-3, 9);
        for (int round = 0; round < 60; round++) {
            int words = testRandom.nextInt(1 << (round % 20));
            skipping.skip(words);
            drawing.fill(new int[words]);
            assertThat(skipping.nextLong()).as("after %d words", words).isEqualTo(drawing.nextLong());
        }
    }

    @Test
    void longSkipsAddUp() {
        for (int round = 0; round < 5; round++) {
            long total = round == 0 ? Long.MAX_VALUE : testRandom.nextLong(Long.MAX_VALUE);
            long part = testRandom.nextLong(total);
            RandomStream once = generator.stream(round, 0);
            RandomStream twice = once.copy();
            once.skip(total);
            twice.skip(part);
            twice.skip(total - part);
            assertThat(twice.ints(100).toArray()).isEqualTo(once.ints(100).toArray());
        }
    }

    @Test
    void aJumpIsTheSameDistanceFromAnyPlace() {
        for (int words : new int[] {0, 1, 511, 512, 513, 5000}) {
            RandomStream before = generator.stream(1, 2);
            RandomStream after = before.copy();
            before.jump();
            before.fill(new int[words]);
            after.fill(new int[words]);
            after.jump();
            assertThat(after.ints(600).toArray()).isEqualTo(before.ints(600).toArray());
        }
    }

    @Test
    void everyValueTakesItsFixedNumberOfWords() {
        for (Distribution distribution : Distributions.USUAL) {
            RandomStream random = generator.stream(1, 2);
            for (int i = 0; i < 300; i++) {
                var _ = random.nextDouble(distribution);
            }
            assertThat(random.save()).isEqualTo("stream-v1:1:2:" + 300 * distribution.words() + ":" + generator);
        }
    }

    @Test
    void splitsAreTheSameInParallelAndAllDiffer() {
        assertParallel(
                300,
                random -> random.splits(300).map(RandomGenerator::nextLong),
                random -> random.split().nextLong());
        RandomStream parent = generator.stream(1, 2);
        RandomStream words = parent.copy();
        assertThat(parent.split().nextLong())
                .isEqualTo(generator.stream(words.nextLong(), words.nextLong() >>> 1)
                        .nextLong());
        assertThat(
                        parent
                                .splits(20)
                                .flatMap(child -> Stream.concat(Stream.of(child), child.splits(20)))
                                .toList()
                                .stream()
                                .flatMap(random -> random.longs(20).boxed()))
                .hasSize(20 * 21 * 20)
                .doesNotHaveDuplicates();
    }

    @Test
    void aCopyGoesOnAlone() {
        RandomStream random = generator.stream(1, 2);
        random.skip(77);
        RandomStream copy = random.copy();
        int[] first = random.ints(2000).toArray();
        assertThat(copy.ints(2000).toArray()).isEqualTo(first);
    }

    @Test
    void seedsStreamsAndJumpsAllDiffer() {
        var starts = IntStream.range(0, 64)
                .boxed()
                .flatMap(i -> generator.stream(i / 8, i % 8).jumps(1));
        assertThat(starts.map(RandomGenerator::nextLong)).doesNotHaveDuplicates();
        assertThat(generator.stream(1, 0).jumps(20).map(RandomGenerator::nextLong))
                .doesNotHaveDuplicates();
    }

    @Test
    void refusesBadInputAndStaysWhereItWas() {
        RandomStream random = generator.stream(1, 0);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> generator.stream(1, -1))
                .withMessageContaining("2^63 - 1");
        assertThatIllegalArgumentException().isThrownBy(() -> random.skip(-1)).withMessageContaining("2^63 - 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> random.fill(Distribution.UNIFORM_DOUBLE, MemorySegment.ofArray(new int[3])))
                .withMessageContaining("12 bytes");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> random.fill(
                        Distribution.BITS, MemorySegment.ofArray(new int[3]).asReadOnly()))
                .withMessageContaining("read-only");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> random.fill(Distribution.poisson(2), new double[3]))
                .withMessage("the values of poisson are longs, not doubles");
        assertThatIllegalArgumentException().isThrownBy(() -> random.fill(Distribution.EXPONENTIAL, new long[3]));
        assertThatIllegalArgumentException().isThrownBy(() -> random.nextLong(Distribution.EXPONENTIAL));
        assertThatIllegalArgumentException().isThrownBy(() -> random.nextGaussian(0, -1));
        assertThatIllegalArgumentException().isThrownBy(() -> random.longs(-1));
        assertThatIllegalArgumentException().isThrownBy(() -> random.jumps(-1));
        assertThatIllegalArgumentException().isThrownBy(() -> random.ints(5, 3, 3));
        assertThat(random.nextLong()).isEqualTo(generator.stream(1, 0).nextLong());
    }
}
