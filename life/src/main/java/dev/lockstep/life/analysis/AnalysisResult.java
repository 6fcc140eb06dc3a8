package dev.lockstep.life.analysis;

import java.math.BigInteger;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The result of analysing a pattern. The public class {@code Analysis} wraps it, and documents each field.
 *
 * @param objects how often each apgcode occurs
 */
public record AnalysisResult(
        Kind kind,
        String reason,
        OptionalLong period,
        OptionalLong dx,
        OptionalLong dy,
        Optional<String> apgcode,
        OptionalLong lifespan,
        Optional<BigInteger> population,
        Optional<Map<String, Long>> objects) {
    /** The counterpart of {@code Analysis.Kind}, which this package cannot import because {@code Analysis} uses it. */
    public enum Kind {
        STILL_LIFE,
        OSCILLATOR,
        SPACESHIP,
        DIES,
        STABILIZES,
        GROWING,
        UNKNOWN
    }

    /** The result for a pattern that has not settled, because it grows or is unknown. */
    static AnalysisResult unsettled(Kind kind, String reason, OptionalLong period) {
        OptionalLong none = OptionalLong.empty();
        return new AnalysisResult(
                kind, reason, period, none, none, Optional.empty(), none, Optional.empty(), Optional.empty());
    }
}
