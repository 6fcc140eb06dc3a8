package dev.lockstep.life.census.growth;

import dev.lockstep.life.Engine;
import dev.lockstep.life.analysis.CellSet;
import dev.lockstep.life.analysis.EngineRun;
import dev.lockstep.life.analysis.RunFactory;
import dev.lockstep.life.analysis.RunningPattern;
import dev.lockstep.life.census.CensusContext;
import dev.lockstep.life.census.board.BoardRun;
import dev.lockstep.runtime.Monitor;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Names objects that are not periodic. One thread uses it at a time. */
final class GrowthNames {
    /** Only objects of up to this many cells are remembered. */
    private static final int MAX_CACHED_SIZE = 2048;

    private static final int MAX_CACHED_OBJECTS = 4096;

    /** A larger object would take too long to run generation by generation, and linear growth seldom gets so large. */
    private static final int MAX_LINEAR_SIZE = 1 << 17;

    private static final int SHORT_PERIOD = 400;

    private final CensusContext context;
    private final List<BoardRun> runs;

    GrowthNames(CensusContext context) {
        this.context = context;
        runs = Stream.generate(context::newBoard)
                .limit(RunningPattern.CHECK_INTERVAL)
                .toList();
    }

    /** Returns the name of an object that has been growing for some generations, or nothing if it does not grow. */
    Optional<String> of(CellSet object, long age, Monitor monitor) {
        if (object.size() > MAX_CACHED_SIZE) {
            return measure(object, age, monitor);
        }
        CellSet key = context.rule().symmetries().stream()
                .map(symmetry -> object.turned(symmetry).atOrigin())
                .min(Comparator.comparingInt(CellSet::hashCode))
                .orElseThrow();
        Map<CellSet, Optional<String>> cache = context.growthNames();
        if (cache.size() > MAX_CACHED_OBJECTS) {
            cache.clear();
        }
        Optional<String> known = cache.get(key);
        Optional<String> name = known != null ? known : measure(key, 0, monitor);
        cache.put(key, name);
        return name;
    }

    /** Looks for a short period first. The search for a long one takes a replicator longer than it takes to rule that out. */
    private Optional<String> measure(CellSet object, long age, Monitor monitor) {
        IntFunction<Optional<String>> linear = linearNames(object, monitor);
        return linear.apply(SHORT_PERIOD).or(() -> {
            RunFactory factory = context.runFactory(monitor);
            // An object that is still small after a long time is regular, which suits HashLife.
            boolean regular = object.size() <= MAX_CACHED_SIZE && factory.supports(Engine.HASHLIFE);
            try (EngineRun run = (regular ? factory.withEngine(Engine.HASHLIFE) : factory).open(object.toCells(), 0)) {
                var powerLaw = new PowerLaw(run);
                return (powerLaw.isSublinear() ? Optional.<String>empty() : linear.apply(LinearGrowth.SPAN))
                        .or(() -> powerLaw.name(age));
            }
        });
    }

    /** Gives the object's name, if it grows linearly with a period below a bound. */
    private IntFunction<Optional<String>> linearNames(CellSet object, Monitor monitor) {
        if (object.size() > MAX_LINEAR_SIZE) {
            return _ -> Optional.empty();
        }
        var populations = new PopulationSeries(object.atOrigin(), context.rule(), runs, monitor);
        return periodBound -> LinearGrowth.name(populations, periodBound);
    }
}
