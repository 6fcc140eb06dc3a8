package dev.lockstep.bench.price;

import dev.lockstep.bench.measure.BenchmarkSection;
import java.util.List;

/** Lists the sections of the pricing benchmark. */
public final class PriceBenchmark {
    private PriceBenchmark() {}

    public static List<BenchmarkSection> sections() {
        return List.of(
                new BenchmarkSection(
                        "cpu-asian", "An arithmetic Asian call with 256 dates, on the CPU", AsianRates::onCpu),
                new BenchmarkSection(
                        "cpu-book",
                        "A book of small options on the CPU",
                        machine -> ProductRates.smallOptions(TimedPricing.cpu(machine.threads()))),
                new BenchmarkSection(
                        "gpu-asian", "An arithmetic Asian call with 256 dates, on the GPU", AsianRates::onGpu),
                new BenchmarkSection(
                        "gpu-error", "The same option, to a given standard error", AsianRates::toTolerance),
                new BenchmarkSection(
                        "gpu-products",
                        "Other products on the GPU, with antithetic pairs and controls",
                        ProductRates::products),
                new BenchmarkSection(
                        "gpu-book",
                        "A book of small options on the GPU",
                        machine -> ProductRates.smallOptions(TimedPricing.gpu(machine))));
    }
}
