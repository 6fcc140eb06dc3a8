package dev.lockstep.life;

import dev.lockstep.life.analysis.Analyzer;
import dev.lockstep.life.analysis.Engines;
import dev.lockstep.life.analysis.Verdict;
import dev.lockstep.runtime.Monitor;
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
 * var acorn = Analysis.of(Pattern.builtIn("acorn").orElseThrow());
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

    private final Verdict verdict;

    private Analysis(Verdict verdict) {
        this.verdict = verdict;
    }

    /** Analyses a pattern for at most {@link #DEFAULT_GENERATIONS}. */
    public static Analysis of(Pattern pattern) {
        return of(pattern, DEFAULT_GENERATIONS, Monitor.NONE);
    }

    /**
     * Analyses a pattern on the CPU. What is not known by that generation, or when the monitor cancels, is
     * {@link Kind#UNKNOWN}.
     *
     * @throws UnavailableException if the pattern outgrows memory
     */
    public static Analysis of(Pattern pattern, long maxGenerations, Monitor monitor) {
        if (maxGenerations < 0) {
            throw new IllegalArgumentException("an analysis cannot go back: " + maxGenerations + " generations");
        }
        var spec = pattern.rule().spec();
        var workers = new Workers(Runtime.getRuntime().availableProcessors());
        var engines = new Engines(spec.transition(), spec.topology(), workers, monitor);
        int phase = pattern.generation()
                .mod(BigInteger.valueOf(spec.transition().tables().size()))
                .intValue();
        return new Analysis(Analyzer.analyze(engines, pattern.cells(), phase, maxGenerations));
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
