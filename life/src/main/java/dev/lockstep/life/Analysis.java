package dev.lockstep.life;

import dev.lockstep.life.analysis.AnalysisResult;
import dev.lockstep.life.analysis.Analyzer;
import dev.lockstep.life.analysis.RunFactory;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.auto.EngineRequest;
import dev.lockstep.runtime.MismatchException;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.host.Workers;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What a pattern is, or what becomes of it. Generations count from the pattern's own. A part that does not apply is empty.
 *
 * {@snippet :
 * var acorn = Analysis.of(Pattern.builtIn("acorn"));
 * acorn.lifespan();                      // 5206
 * acorn.objects().get().get("xq4_153");  // 13 gliders
 * }
 */
public final class Analysis {
    /** How far {@link #of(Pattern)} runs a pattern. */
    public static final long DEFAULT_GENERATIONS = 100_000;

    /** The kinds of fate. {@link #toString} gives the name that the command line prints. */
    public enum Kind {
        STILL_LIFE,
        OSCILLATOR,
        SPACESHIP,
        /** No cell is left. */
        DIES,
        /** It becomes periodic, or parts into periodic objects that never meet. */
        STABILIZES,
        /** Its population grows linearly or quadratically, or its rule makes every pattern spread. */
        GROWING,
        UNKNOWN;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    private final AnalysisResult verdict;

    private Analysis(AnalysisResult verdict) {
        this.verdict = verdict;
    }

    /** Analyses a pattern for at most {@link #DEFAULT_GENERATIONS}. */
    public static Analysis of(Pattern pattern) {
        return of(pattern, DEFAULT_GENERATIONS, UniverseOptions.DEFAULT, Monitor.NONE);
    }

    /**
     * Analyses a pattern. What is not known by that generation, or when the monitor cancels, is
     * {@link Kind#UNKNOWN}.
     *
     * @param options how the pattern is run. Growth is always tested by HashLife, on the CPU. With verification, a second
     *     engine repeats the whole analysis.
     * @throws dev.lockstep.runtime.UnavailableException if the pattern outgrows memory, or the device that was asked for is not there
     * @throws MismatchException if verification is on, and the two analyses differ
     */
    public static Analysis of(Pattern pattern, long maxGenerations, UniverseOptions options, Monitor monitor) {
        if (maxGenerations < 0) {
            throw new IllegalArgumentException("an analysis cannot go back: " + maxGenerations + " generations");
        }
        var spec = pattern.rule().spec();
        UniverseOptions.Settings settings = options.settings;
        var job = new Job(
                spec.transition(),
                spec.topology(),
                new InitialState.Given(pattern.cells()),
                0,
                new Job.Budget(settings.memory, settings.gpuMemory, 0, 0),
                new Workers(settings.execution.threads()),
                settings.execution.profile());
        // To verify, the first engine must be known not to be the second.
        boolean tiles = settings.execution.verification()
                && settings.engine == Engine.AUTO
                && !spec.topology().isBounded();
        var engines = new RunFactory(
                job, new EngineRequest(tiles ? Engine.SPARSE : settings.engine, settings.execution.device()), monitor);
        int phase = pattern.generation()
                .mod(BigInteger.valueOf(spec.transition().phases()))
                .intValue();
        AnalysisResult verdict = job.profile()
                .get(Profile.Phase.KERNELS, () -> Analyzer.analyze(engines, pattern.cells(), phase, maxGenerations));
        if (settings.execution.verification()) {
            Engine second = engines.isUnbounded() ? Engine.HASHLIFE : Engine.REFERENCE;
            RunFactory others = engines.only(settings.engine == second ? Engine.SPARSE : second);
            AnalysisResult again = job.profile()
                    .get(Profile.Phase.VERIFY, () -> Analyzer.analyze(others, pattern.cells(), phase, maxGenerations));
            if (!again.equals(verdict) && !monitor.cancelled()) {
                throw new MismatchException("the analysis gave " + verdict + ", and on the "
                        + others.wish().engine() + " engine " + again);
            }
        }
        return new Analysis(verdict);
    }

    public Kind kind() {
        return verdict.kind();
    }

    /** Why it is of that kind, in words for people. */
    public String reason() {
        return verdict.reason();
    }

    /** The period of the whole pattern once it has settled, or that of a growing population. */
    public OptionalLong period() {
        return verdict.period();
    }

    /** How far the whole pattern moves right in a period. */
    public OptionalLong dx() {
        return verdict.dx();
    }

    /** How far the whole pattern moves down in a period. */
    public OptionalLong dy() {
        return verdict.dy();
    }

    /** The canonical code of a two-state still life, oscillator or spaceship on the unbounded plane. */
    public Optional<String> apgcode() {
        return verdict.apgcode();
    }

    /** For a pattern that dies or stabilizes, the first generation at which it is only its final objects. */
    public OptionalLong lifespan() {
        return verdict.lifespan();
    }

    /** The population at the lifespan, or that of a pattern which is periodic from the start. */
    public Optional<BigInteger> population() {
        return verdict.population();
    }

    /** How often each apgcode occurs among the final objects, commonest first. It needs what an apgcode needs. */
    public Optional<Map<String, Long>> objects() {
        return verdict.objects();
    }
}
