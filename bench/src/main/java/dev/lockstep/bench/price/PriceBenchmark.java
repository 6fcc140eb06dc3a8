package dev.lockstep.bench.price;

import dev.lockstep.bench.measure.Section;
import java.util.List;

/** Lists the sections of the pricing benchmark. */
public final class PriceBenchmark {
    private PriceBenchmark() {}

    public static List<Section> sections() {
        return List.of(
                new Section("cpu-asian", "An arithmetic Asian call with 256 dates, on the CPU", AsianRates::onCpu),
                new Section(
                        "cpu-book",
                        "A book of small options on the CPU",
                        machine -> ProductRates.smallOptions(TimedPricing.cpu(machine.threads()))),
                new Section("gpu-asian", "An arithmetic Asian call with 256 dates, on the GPU", AsianRates::onGpu),
                new Section("gpu-error", "The same option, to a given standard error", AsianRates::toTolerance),
                new Section(
                        "gpu-products",
                        "Other products on the GPU, with antithetic pairs and controls",
                        ProductRates::products),
                new Section(
                        "gpu-book",
                        "A book of small options on the GPU",
                        machine -> ProductRates.smallOptions(TimedPricing.gpu(machine))));
    }
}
