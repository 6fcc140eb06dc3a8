package dev.lockstep.cli.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.Engine;
import dev.lockstep.life.Rule;
import dev.lockstep.life.Soup;
import dev.lockstep.life.SoupRange;
import dev.lockstep.life.SoupSearch;
import dev.lockstep.life.SoupSearchOptions;
import dev.lockstep.life.Universe;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.Simulation;
import dev.lockstep.particles.SimulationOptions;
import dev.lockstep.pricing.BlackScholes;
import dev.lockstep.pricing.Option;
import dev.lockstep.pricing.OptionType;
import dev.lockstep.pricing.Pricer;
import dev.lockstep.pricing.PricerOptions;
import dev.lockstep.pricing.Product;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Needs;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("gpu")
class ThreadsTest {
    /** Some threads load kernels and free memory while others record graphs. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void enginesOnManyThreadsAtOnceGiveTheCpusResults(boolean virtual) throws Exception {
        Needs.gpu();
        var tasks = new ArrayList<Callable<List<String>>>();
        var expected = new ArrayList<List<String>>();
        for (Workload workload : Workload.values()) {
            String result = workload.result("cpu");
            for (int thread = 0; thread < 3; thread++) {
                tasks.add(() -> List.of(workload.result("gpu"), workload.result("gpu"), workload.result("gpu")));
                expected.add(List.of(result, result, result));
            }
        }
        var threads = virtual ? Executors.newVirtualThreadPerTaskExecutor() : Executors.newCachedThreadPool();
        assertThat(Workload.together(threads, tasks)).isEqualTo(expected);
    }

    @Test
    void anEngineMayBeHandedFromThreadToThread() throws Exception {
        Needs.gpu();
        assertThat(acrossThreads(Device.GPU)).isEqualTo(acrossThreads(Device.CPU));
    }

    private static List<Object> acrossThreads(Device device) throws Exception {
        var results = new ArrayList<Object>();
        for (Engine engine : List.of(Engine.DENSE, Engine.SPARSE)) {
            var options = UniverseOptions.DEFAULT.withDevice(device).withEngine(engine);
            results.addAll(
                    acrossThreads(() -> Universe.of(new Soup(300, 200, 0.4, 1), Rule.LIFE, options), universe -> {
                        universe.advance(600);
                        return universe.digest();
                    }));
        }
        results.addAll(acrossThreads(
                () -> SoupSearch.of(Rule.LIFE, "C1", SoupSearchOptions.DEFAULT.withDevice(device)),
                search -> search.count(new SoupRange("relay", 0, 50))));
        Option call = Option.builder(Product.EUROPEAN, OptionType.CALL, BlackScholes.of(100, 0.05, 0.2))
                .strike(100)
                .maturity(1)
                .build();
        results.addAll(acrossThreads(
                () -> Pricer.of(
                        PricerOptions.DEFAULT.withDevice(device).withSeed(1).withPaths(4096)),
                pricer -> pricer.price(call)));
        results.addAll(acrossThreads(
                () -> Simulation.of(
                        Scene.builtIn("ball-pit"),
                        SimulationOptions.DEFAULT.withDevice(device).withSeed(1)),
                simulation -> {
                    simulation.advance(5);
                    return simulation.digest();
                }));
        return results;
    }

    /** Opens an engine, uses it twice and closes it, each on a new thread. */
    private static <T extends AutoCloseable> List<Object> acrossThreads(Callable<T> open, Function<T, Object> use)
            throws Exception {
        try (var threads =
                Executors.newThreadPerTaskExecutor(Thread.ofPlatform().factory())) {
            T engine = threads.submit(open).get();
            Object first = threads.submit(() -> use.apply(engine)).get();
            Object second = threads.submit(() -> use.apply(engine)).get();
            threads.submit(() -> {
                        engine.close();
                        return engine;
                    })
                    .get();
            return List.of(first, second);
        }
    }
}
