package dev.lockstep.random;

import dev.lockstep.random.source.ScalarWords;
import dev.lockstep.runtime.GpuBuffer;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.function.LongSupplier;

/** Supplies the values of a {@link SampleStream}. Each fill continues where the last one stopped. */
sealed interface SampleSource {
    void fill(MemorySegment out);

    void fill(GpuBuffer out);

    /** Computes the bits of the same values from the start, one at a time, with no vectors and no GPU. */
    LongSupplier reference();

    /** The number of values, or {@code Long.MAX_VALUE} if they do not end. */
    long size();

    /** Refuses a number of values that the source does not have. */
    default void check(long values) {}

    /** The values of a generator's stream. */
    final class OfStream implements SampleSource {
        private final SavedStream start;
        private final Distribution distribution;
        private final RandomStream random;

        OfStream(Generator generator, long seed, long stream, SampleOptions options) {
            distribution = options.distribution;
            BigInteger position = BigInteger.valueOf(options.skip).multiply(BigInteger.valueOf(distribution.words()));
            start = new SavedStream(generator, seed, Generator.checkedStream(stream), position);
            random = new RandomStream(generator, seed, stream, position);
        }

        @Override
        public void fill(MemorySegment out) {
            random.fill(distribution, out);
        }

        @Override
        public void fill(GpuBuffer out) {
            random.fill(distribution, out);
        }

        @Override
        public LongSupplier reference() {
            var words = new ScalarWords(start.generator().algorithm, start.seed(), start.stream(), start.position());
            return () -> distribution.transform.draw(words);
        }

        @Override
        public long size() {
            return Long.MAX_VALUE;
        }
    }

    /** The coordinates of Sobol points. The last block may run on into point 0, but those values are never handed out. */
    final class OfSobol implements SampleSource {
        private final Sobol sobol;
        private final Distribution distribution;
        private final long first;
        private long next;

        OfSobol(Sobol sobol, SampleOptions options) {
            this.sobol = sobol;
            distribution = options.distribution;
            first = options.skip;
            next = first;
            check(0);
        }

        @Override
        public void fill(MemorySegment out) {
            sobol.points.fill(distribution.transform, next, out);
            next += distribution.valuesIn(out.byteSize());
        }

        @Override
        public void fill(GpuBuffer out) {
            sobol.fillFromCoordinate(distribution, next, out);
            next += distribution.valuesIn(out.bytes());
        }

        @Override
        public LongSupplier reference() {
            long[] coordinate = {first};
            return () -> {
                long at = coordinate[0]++;
                return sobol.points.bits(
                        distribution.transform, (int) (at / sobol.dimensions()), (int) (at % sobol.dimensions()));
            };
        }

        @Override
        public long size() {
            return Sobol.POINTS * sobol.dimensions() - first;
        }

        @Override
        public void check(long values) {
            sobol.check(distribution, first, values);
        }
    }
}
