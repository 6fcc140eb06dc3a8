package dev.lockstep.cli.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.Census;
import dev.lockstep.life.Engine;
import dev.lockstep.life.InteractiveUniverse;
import dev.lockstep.life.Rule;
import dev.lockstep.life.Soup;
import dev.lockstep.life.SoupRange;
import dev.lockstep.life.SoupSearch;
import dev.lockstep.life.SoupSearchOptions;
import dev.lockstep.life.Universe;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.life.Viewport;
import dev.lockstep.particles.ParticleRenderer;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.Simulation;
import dev.lockstep.particles.SimulationOptions;
import dev.lockstep.pricing.Asset;
import dev.lockstep.pricing.BlackScholes;
import dev.lockstep.pricing.Option;
import dev.lockstep.pricing.OptionType;
import dev.lockstep.pricing.Pricer;
import dev.lockstep.pricing.PricerOptions;
import dev.lockstep.pricing.Product;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.FakeDriver;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where the driver fails, {@code auto} gives the CPU's result and says why, and a GPU that was asked for is refused. */
class FailingDriverTest {
    /** Jobs are planned this long, so that {@code auto} wants a GPU, but are then stopped early. */
    private static final long PLANNED = 1L << 40;

    private static final Soup SOUP = new Soup(128, 128, 0.4, 1);
    private static final UniverseOptions LIFE =
            UniverseOptions.DEFAULT.withEngine(Engine.DENSE).withPlannedGenerations(PLANNED);
    private static final SimulationOptions PARTICLES =
            SimulationOptions.DEFAULT.withSeed(1).withPlannedSteps(PLANNED);
    private static final Scene SCENE = Scene.builtIn("orbits").withCount(200);

    @Test
    void everyWorkloadOutlivesEveryFailure(@TempDir Path folder) throws Exception {
        FakeDriver.run(OnTheFakeDriver.class, folder);
    }

    private record Outcome(Object result, Device device, String reason) {}

    private interface Job {
        Outcome on(Device device) throws IOException;
    }

    static final class OnTheFakeDriver {
        private static final Map<String, Job> JOBS = Map.of(
                "life", FailingDriverTest::life,
                "census", FailingDriverTest::census,
                "price", FailingDriverTest::price,
                "particles", FailingDriverTest::particles);
        private static final Map<String, Object> EXPECTED = new HashMap<>();

        private OnTheFakeDriver() {}

        /** An open GPU and a loaded kernel last as long as the process, so the order of the failures matters. */
        public static void main(String[] arguments) throws IOException {
            for (var job : JOBS.entrySet()) {
                EXPECTED.put(job.getKey(), job.getValue().on(Device.CPU).result());
            }
            check("cuDeviceGetCount", 999, JOBS.keySet());
            check("cuModuleLoadData", 218, JOBS.keySet());
            check("cuModuleLoadData", 300, JOBS.keySet());
            for (Device device : List.of(Device.AUTO, Device.GPU)) {
                lifeIsDrawnThoughAKernelIsRefusedLate(device);
                particlesAreDrawnThoughAKernelIsRefusedLate(device);
            }
            check("cuMemAlloc_v2", 999, JOBS.keySet());
            check("cuLaunchKernel", 701, JOBS.keySet());
            refusedPinnedMemoryKeepsTheGpu();
            cellsThatWereSteppedInPartAreNotHandedOut();
            // The process has now given up the GPU.
            check("cuStreamSynchronize", 999, JOBS.keySet());
        }

        private static void check(String function, int status, Iterable<String> names) throws IOException {
            FakeDriver.fail(function, status);
            String cause = function + " failed with status " + status;
            for (String name : names) {
                Outcome auto = JOBS.get(name).on(Device.AUTO);
                assertThat(auto.reason()).as(name).contains(cause);
                assertThat(auto.device()).as(name).isEqualTo(Device.CPU);
                assertThat(auto.result()).as(name).isEqualTo(EXPECTED.get(name));
                assertThatThrownBy(() -> JOBS.get(name).on(Device.GPU), name)
                        .isInstanceOf(UnavailableException.class)
                        .hasMessageContainingAll(cause, Remedy.USE_CPU.advice());
            }
        }
    }

    private static void refusedPinnedMemoryKeepsTheGpu() {
        FakeDriver.fail("cuMemAllocHost", 801);
        try (var simulation = Simulation.of(SCENE, PARTICLES);
                var universe = Universe.of(SOUP, Rule.LIFE, LIFE);
                var search = SoupSearch.of(Rule.LIFE, "C1", SoupSearchOptions.DEFAULT.withDevice(Device.GPU))) {
            assertThat(universe.snapshot()).isNotNull();
            assertThat(List.of(simulation.device(), universe.device(), search.device()))
                    .containsOnly(Device.GPU);
        }
    }

    private static void cellsThatWereSteppedInPartAreNotHandedOut() {
        FakeDriver.recover();
        try (var universe = Universe.of(SOUP, Rule.LIFE, LIFE)) {
            FakeDriver.fail("cuStreamSynchronize", 999);
            assertThatThrownBy(() -> universe.advance(8)).isInstanceOf(UnavailableException.class);
            FakeDriver.recover();
            assertThatThrownBy(universe::snapshot).isInstanceOf(UnavailableException.class);
        }
    }

    /** The fake GPU runs no kernels, but gives back the cells that it was sent. */
    private static void lifeIsDrawnThoughAKernelIsRefusedLate(Device device) {
        FakeDriver.recover();
        try (var onCpu = InteractiveUniverse.of(SOUP, Rule.LIFE, UniverseOptions.DEFAULT.withDevice(Device.CPU));
                var universe = InteractiveUniverse.of(onCpu.snapshot(), LIFE.withDevice(device))) {
            assertThat(universe.device()).isEqualTo(Device.GPU);
            FakeDriver.fail("cuModuleLoadData", 218);
            if (device.equals(Device.AUTO)) {
                assertThat(frame(universe)).isEqualTo(frame(onCpu));
                assertThat(universe.reason()).contains("status 218");
            } else {
                assertThatThrownBy(() -> frame(universe)).isInstanceOf(UnavailableException.class);
            }
        }
    }

    private static byte[] frame(InteractiveUniverse universe) {
        var view = Viewport.of(-64, -64, 0, 128, 128);
        var frame = new byte[view.pixels()];
        universe.draw(view, frame);
        return frame;
    }

    private static void particlesAreDrawnThoughAKernelIsRefusedLate(Device device) {
        FakeDriver.recover();
        try (var renderer = ParticleRenderer.of(Simulation.of(SCENE, PARTICLES.withDevice(Device.CPU)))) {
            renderer.advance(5, Monitor.NONE);
            byte[] expected = frame(renderer);
            renderer.moveTo(device);
            assertThat(renderer.simulation().device()).isEqualTo(Device.GPU);
            FakeDriver.fail("cuModuleLoadData", 218);
            if (device.equals(Device.AUTO)) {
                assertThat(frame(renderer)).isEqualTo(expected);
            } else {
                assertThatThrownBy(() -> frame(renderer)).isInstanceOf(UnavailableException.class);
            }
        }
    }

    private static byte[] frame(ParticleRenderer renderer) {
        var frame = new byte[64 * 48];
        renderer.draw(renderer.fit(64, 48), 64, 48, frame);
        return frame;
    }

    private static Outcome life(Device device) {
        try (var universe = InteractiveUniverse.of(SOUP, Rule.LIFE, LIFE.withDevice(device))) {
            universe.advance(BigInteger.TEN, Monitor.NONE);
            return new Outcome(Arrays.toString(frame(universe)), universe.device(), universe.reason());
        }
    }

    private static Outcome particles(Device device) {
        try (var simulation = Simulation.of(SCENE, PARTICLES.withDevice(device))) {
            simulation.advance(10);
            return new Outcome(simulation.digest(), simulation.device(), simulation.reason());
        }
    }

    /** This job reports whether its census equals the CPU's census of as many soups. */
    private static Outcome census(Device device) throws IOException {
        SoupSearchOptions options = SoupSearchOptions.DEFAULT.withThreads(1);
        try (var search = SoupSearch.of(Rule.LIFE, "C1", options.withDevice(device));
                var onCpu = SoupSearch.of(Rule.LIFE, "C1", options.withDevice(Device.CPU))) {
            Census first = search.count(new SoupRange("k", 0, PLANNED), new UntilProgress(), _ -> {});
            assertThat(first.soups()).isPositive();
            boolean same = text(first).equals(text(onCpu.count(new SoupRange("k", 0, first.soups()))));
            return new Outcome(same, search.device(), search.reason());
        }
    }

    private static String text(Census census) throws IOException {
        var out = new ByteArrayOutputStream();
        census.write(out);
        return out.toString(StandardCharsets.UTF_8);
    }

    /** This job reports only that it ran until it was cancelled. */
    private static Outcome price(Device device) {
        var model = new BlackScholes(0.05, List.of(new Asset(100, 0.2, 0)), List.of());
        Option call = Option.builder(Product.EUROPEAN, OptionType.CALL, model)
                .strike(100)
                .maturity(1)
                .build();
        var monitor = new UntilProgress();
        try (var pricer = Pricer.of(
                PricerOptions.DEFAULT.withDevice(device).withThreads(1).withPaths(1L << 34))) {
            try {
                pricer.price(List.of(call), monitor);
            } catch (CancellationException stopped) {
                // A job of this length can end only by being cancelled.
            }
            return new Outcome(monitor.cancelled(), pricer.device(), pricer.reason());
        }
    }

    private static final class UntilProgress implements Monitor {
        private volatile boolean moved;

        @Override
        public void progress(double share) {
            if (share > 0) {
                moved = true;
            }
        }

        @Override
        public boolean cancelled() {
            return moved;
        }
    }
}
