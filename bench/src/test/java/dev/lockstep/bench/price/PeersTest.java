package dev.lockstep.bench.price;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lockstep.bench.measure.CurandHeaders;
import dev.lockstep.pricing.Estimate;
import dev.lockstep.pricing.Pricer;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.KernelSource;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Checks that the baselines price the same option as we do, since otherwise their rates could not be compared with
 * ours.
 */
class PeersTest {
    private static void assertIsOurPrice(Estimate price) {
        try (Pricer pricer = Pricer.of(TimedPricing.cpu(2).withPaths(1 << 14))) {
            Estimate ours = pricer.price(AsianRates.OPTION).price();
            assertThat(price.standardError()).isLessThan(0.1);
            assertThat(price.value())
                    .isCloseTo(ours.value(), within(4 * Math.hypot(price.standardError(), ours.standardError())));
        }
    }

    @Test
    void quantLibPricesTheSameOption() {
        Needs.file(Path.of("/usr/lib/python3/dist-packages/QuantLib"));
        assertIsOurPrice(QuantLib.price(1 << 13).orElseThrow().price());
    }

    @Test
    @Tag("gpu")
    @Tag("sanitizer")
    void theBaselineKernelsPriceTheSameOption() {
        Gpu gpu = Needs.gpu();
        assertIsOurPrice(BaselineKernels.stored(gpu).whole().price());
        Optional<BaselineKernels.Run> philox = BaselineKernels.philox(gpu);
        assumeTrue(philox.isPresent(), "needs cuRAND's headers");
        assertIsOurPrice(philox.orElseThrow().price());
    }

    @Test
    void everyKernelCompilesForDesktopGpus() {
        Needs.everyKernelCompiles(
                BaselineKernels.class, _ -> List.of(BaselineKernels.source("stored.cu")), "philox.cu");
    }

    @Test
    void theCurandKernelCompilesForDesktopGpus() {
        Needs.nvrtc();
        Optional<KernelSource> philox = CurandHeaders.addTo(BaselineKernels.source("philox.cu"));
        assumeTrue(philox.isPresent(), "needs cuRAND's headers");
        Needs.everyKernelCompiles(BaselineKernels.class, _ -> List.of(philox.orElseThrow()), "stored.cu");
    }
}
