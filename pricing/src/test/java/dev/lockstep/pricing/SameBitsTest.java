package dev.lockstep.pricing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.pricing.engine.ExactSums;
import dev.lockstep.pricing.engine.SampleRange;
import dev.lockstep.pricing.engine.cpu.CpuPathEngine;
import dev.lockstep.pricing.engine.gpu.GpuPathEngine;
import dev.lockstep.pricing.engine.gpu.PathKernelSource;
import dev.lockstep.pricing.engine.reference.ReferencePathEngine;
import dev.lockstep.pricing.estimate.EstimatorSpec;
import dev.lockstep.pricing.model.TimeResolution;
import dev.lockstep.pricing.program.BoundProgram;
import dev.lockstep.pricing.program.Program;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.Sweeps;
import dev.lockstep.runtime.cuda.Nvrtc;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Checks that results do not depend on the engine, the number of threads or the other options priced. */
class SameBitsTest {
    /** The number of paths fills neither a whole number of blocks nor a whole number of rounds. */
    private static final PricerOptions PARTIAL_BLOCKS =
            TestOptions.CPU.withPaths(9_070).withGreeks(true).withStepsPerYear(8);

    private static BoundProgram bound(Option option, boolean greeks, VarianceReduction reduction) {
        return new EstimatorSpec(
                        option.product(),
                        option.model(),
                        PricingRun.terms(option),
                        new TimeResolution(4, 1.0 / 8),
                        greeks,
                        reduction)
                .run(Monitor.NONE)
                .bound();
    }

    private static List<SampleRange> ranges(long seed, boolean greeks, VarianceReduction reduction) {
        var random = new SplittableRandom(seed);
        return TestOptions.everyKind(seed).stream()
                .map(option -> {
                    BoundProgram bound = bound(option, greeks, reduction);
                    long first = bound.blockSize() * random.nextLong(1L << 40);
                    return new SampleRange(bound, first, first + random.nextInt(1, 3 * bound.blockSize()));
                })
                .toList();
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "BOTH"})
    void columnsWithAndWithoutVectorsEqualTheReference(VarianceReduction reduction) {
        List<SampleRange> ranges = ranges(reduction.toString().hashCode(), true, reduction);
        List<ExactSums> expected = new ReferencePathEngine(2).run(-7, ranges);
        assertThat(expected).allMatch(ExactSums::finite);
        assertThat(new CpuPathEngine(2, 0).run(-7, ranges)).isEqualTo(expected);
        assertThat(new CpuPathEngine(1, Double.POSITIVE_INFINITY).run(-7, ranges))
                .isEqualTo(expected);
        assertThat(new CpuPathEngine(2).run(-6, ranges)).isNotEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"false, NONE", "true, BOTH"})
    @Tag("gpu")
    @Tag("sanitizer")
    void theGpuEqualsTheReference(boolean greeks, VarianceReduction reduction) {
        Needs.gpu();
        var ranges = new ArrayList<>(ranges(1, greeks, reduction));
        ranges.addAll(ranges(2, greeks, reduction));
        try (var engine = new GpuPathEngine(new Device.Gpu(0), new Profile())) {
            assertThat(engine.run(-7, ranges)).isEqualTo(new ReferencePathEngine(8).run(-7, ranges));
        }
    }

    @Test
    @Tag("gpu")
    void theGpuEqualsTheCpuOnLongJobsAndToATolerance() {
        Needs.gpu();
        List<Option> book = TestOptions.everyKind(3);
        for (PricerOptions options :
                List.of(PARTIAL_BLOCKS.withPaths(3_000_001), PARTIAL_BLOCKS.withTolerance(0.005))) {
            assertThat(TestOptions.price(options.withDevice(Device.GPU), book))
                    .isEqualTo(TestOptions.price(options, book));
        }
    }

    @Test
    @Tag("gpu")
    void theGpuNoticesAnOverflow() {
        Needs.gpu();
        Option.Builder needle = TestOptions.terms(Product.DIGITAL, OptionType.CALL, BlackScholes.of(100, 0, 1e-30))
                .strike(1);
        assertThatThrownBy(() -> TestOptions.price(PARTIAL_BLOCKS.withDevice(Device.GPU), needle))
                .hasMessageContaining("overflow");
    }

    @Test
    @Tag("gpu")
    void aTrillionPathsKeepTheirDigits() {
        Needs.gpu();
        ReferencePrice call = ReferencePrice.named("eu1");
        PricerOptions options = TestOptions.CPU
                .withDevice(Device.AUTO)
                .withPaths(1_000_000_000_000L)
                .withVarianceReduction(VarianceReduction.NONE);
        try (Pricer pricer = Pricer.of(options)) {
            Estimate price = pricer.price(call.option()).price();
            assertThat(pricer.device()).isEqualTo(Device.GPU);
            assertThat(price.standardError()).isLessThan(1.6e-5);
            assertThat(price.value()).isCloseTo(call.price(), within(4 * price.standardError()));
        }
    }

    @Test
    void threadsOrderAndNeighboursChangeNothing() {
        List<Option> book = Sweeps.sample("threads", TestOptions.everyKind(4), 3);
        for (PricerOptions options :
                List.of(PARTIAL_BLOCKS, PARTIAL_BLOCKS.withGreeks(false).withTolerance(0.03))) {
            List<Valuation> together = TestOptions.price(options.withThreads(1), book);
            assertThat(TestOptions.price(options.withThreads(5), book.reversed()))
                    .isEqualTo(together.reversed());
            assertThat(TestOptions.price(options, book.subList(5, 6))).containsExactly(together.get(5));
        }
    }

    @Test
    void greeksAndVerifyingDoNotChangeAPrice() {
        List<Option> book = Sweeps.sample("greeks", TestOptions.everyKind(5), 3);
        assertThat(TestOptions.price(PARTIAL_BLOCKS, book).stream().map(Valuation::price))
                .isEqualTo(TestOptions.price(PARTIAL_BLOCKS.withGreeks(false).withVerification(true), book).stream()
                        .map(Valuation::price)
                        .toList());
    }

    @Test
    void optionsOfOneKindShareAProgram() {
        var programs = new HashSet<Program>();
        for (int seed = 0; seed < 5; seed++) {
            Option option = TestOptions.terms(
                            Product.ASIAN_ARITHMETIC,
                            seed % 2 == 0 ? OptionType.CALL : OptionType.PUT,
                            TestOptions.LOGNORMAL)
                    .strike(90 + 5 * seed)
                    .dates(3 + seed)
                    .build();
            programs.add(bound(option, true, VarianceReduction.BOTH).program());
        }
        assertThat(programs).hasSize(1);
    }

    /** Compiles two programs that together use every operation. */
    @Test
    void kernelsCompile() {
        Nvrtc nvrtc = Needs.nvrtc();
        List<SampleRange> ranges = ranges(1, true, VarianceReduction.BOTH);
        assertThat(nvrtc.compile(
                        PathKernelSource.of(ranges.get(4).bound().program()),
                        nvrtc.architectures().getFirst()))
                .isNotEmpty();
        assertThat(nvrtc.compile(
                        PathKernelSource.of(
                                ranges.get(ranges.size() - 2).bound().program()),
                        90))
                .isNotEmpty();
    }

    @Test
    void everyKernelCompilesForDesktopGpus() {
        Program asian = ranges(1, true, VarianceReduction.BOTH).get(4).bound().program();
        Needs.everyKernelCompiles(PathKernelSource.class, _ -> List.of(PathKernelSource.of(asian)));
    }
}
