package dev.lockstep.random;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.MismatchException;
import dev.lockstep.runtime.Monitor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class SampleStreamTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    private static SampleStream philox() {
        return SampleStream.of(Generator.of("philox"), 0, 0, SampleOptions.DEFAULT);
    }

    /** Random123's first known answer is 6627e8d5 e169c58d bc57ac4c 9b00dbd8. */
    @Test
    void writesWordsWithoutASignOrAsLittleEndianBytes() throws IOException {
        try (var samples = philox()) {
            samples.write(out, SampleFormat.TEXT, 2);
            assertThat(out.toString(US_ASCII)).isEqualTo("1713891541\n3781805453\n");
            out.reset();
            samples.write(out, SampleFormat.RAW, 1);
            assertThat(HexFormat.of().formatHex(out.toByteArray())).isEqualTo("4cac57bc");
            assertThat(samples.nextBlock(1)).containsExactly(0x9b00dbd8L);
            assertThat(samples.count()).isEqualTo(4);
            assertThat(samples.device()).isEqualTo(Device.CPU);
        }
    }

    @Test
    void writesOfAnySizesContinueTheStream() throws IOException {
        var options = SampleOptions.DEFAULT
                .withDistribution(Distribution.NORMAL)
                .withSkip(45)
                .withThreads(3)
                .withVerification(true);
        RandomStream expected = Generator.DEFAULT.stream(1, 2);
        expected.skip(45);
        try (var samples = SampleStream.of(Generator.DEFAULT, 1, 2, options)) {
            for (int values : new int[] {0, 1, 16_383, 16_384, 5, 40_000}) {
                out.reset();
                samples.write(out, SampleFormat.TEXT, values);
                assertThat(out.toString(US_ASCII).lines())
                        .hasSize(values)
                        .allMatch(line -> Float.parseFloat(line) == (float) expected.nextGaussian());
            }
            out.reset();
            samples.write(out, SampleFormat.RAW, 1);
            assertThat(ByteBuffer.wrap(out.toByteArray())
                            .order(ByteOrder.LITTLE_ENDIAN)
                            .getFloat())
                    .isEqualTo((float) expected.nextGaussian());
        }
    }

    @Test
    void aCancelledWriteEndsWithAWholeValue() throws IOException {
        var afterSomeOutput = new Monitor() {
            @Override
            public boolean cancelled() {
                return out.size() > 0;
            }
        };
        try (var samples = philox()) {
            samples.write(out, SampleFormat.RAW, Long.MAX_VALUE, afterSomeOutput);
            assertThat(4 * samples.count()).isPositive().isEqualTo(out.size());
        }
    }

    @Test
    void aFailureToWriteIsThrownAsItIs() throws IOException {
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        try (var samples = philox()) {
            assertThatIOException().isThrownBy(() -> samples.write(closed, SampleFormat.TEXT, 1));
        }
    }

    @Test
    void everyDistributionIsWrittenAsTheStreamDrawsIt() throws IOException {
        for (Distribution distribution : Distributions.USUAL) {
            RandomStream expected = Generator.DEFAULT.stream(1, 2);
            for (int word = 0; word < distribution.words(); word++) {
                expected.skip(Long.MAX_VALUE);
            }
            var options = SampleOptions.DEFAULT
                    .withDistribution(distribution)
                    .withSkip(Long.MAX_VALUE)
                    .withVerification(true);
            try (var samples = SampleStream.of(Generator.DEFAULT, 1, 2, options)) {
                byte[] raw = new byte[17_000 * distribution.bytes()];
                expected.fill(distribution, MemorySegment.ofArray(raw));
                out.reset();
                samples.write(out, SampleFormat.RAW, 17_000);
                assertThat(out.toByteArray()).isEqualTo(raw);
                out.reset();
                samples.write(out, SampleFormat.TEXT, 100);
                boolean floats = distribution.equals(Distribution.UNIFORM) || distribution.equals(Distribution.NORMAL);
                assertThat(out.toString(US_ASCII).lines())
                        .hasSize(100)
                        .allMatch(line -> (floats ? Float.parseFloat(line) : Double.parseDouble(line))
                                == expected.nextDouble(distribution));
            }
        }
    }

    @Test
    void verificationFindsValuesThatAreNotTheStreams() {
        var options = SampleOptions.DEFAULT.withVerification(true);
        var source = new SampleSource.OfStream(Generator.DEFAULT, 1, 2, options);
        source.fill(MemorySegment.ofArray(new int[1]));
        try (var samples = new SampleStream(source, options)) {
            assertThatThrownBy(() -> samples.nextBlock(5))
                    .isInstanceOf(MismatchException.class)
                    .hasMessageContaining("value 0");
        }
    }

    @Test
    void refusesNegativeCounts() {
        assertThatIllegalArgumentException().isThrownBy(() -> SampleOptions.DEFAULT.withSkip(-1));
        try (var samples = philox()) {
            assertThatIllegalArgumentException().isThrownBy(() -> samples.write(out, SampleFormat.RAW, -1));
            assertThatIllegalArgumentException().isThrownBy(() -> samples.nextBlock(0));
        }
    }
}
