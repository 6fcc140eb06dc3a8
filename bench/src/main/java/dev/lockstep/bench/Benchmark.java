package dev.lockstep.bench;

import dev.lockstep.bench.census.CensusBenchmark;
import dev.lockstep.bench.life.LifeBenchmark;
import dev.lockstep.bench.measure.Section;
import dev.lockstep.bench.particles.ParticlesBenchmark;
import dev.lockstep.bench.price.PriceBenchmark;
import dev.lockstep.bench.rng.RngBenchmark;
import dev.lockstep.bench.transfer.TransferBenchmark;
import dev.lockstep.bench.view.ViewBenchmark;
import java.util.List;
import java.util.Locale;

/** The benchmarks. */
public enum Benchmark {
    LIFE,
    TRANSFER,
    RNG,
    PRICE,
    PARTICLES,
    VIEW,
    CENSUS;

    /** Its sections, in the order in which they are printed. Listing them measures nothing. */
    public List<Section> sections() {
        return switch (this) {
            case LIFE -> LifeBenchmark.sections();
            case TRANSFER -> TransferBenchmark.sections();
            case RNG -> RngBenchmark.sections();
            case PRICE -> PriceBenchmark.sections();

            case PARTICLES -> ParticlesBenchmark.sections();
            case VIEW -> ViewBenchmark.sections();
            case CENSUS -> CensusBenchmark.sections();
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
