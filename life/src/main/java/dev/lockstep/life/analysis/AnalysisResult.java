package dev.lockstep.life.analysis;

import dev.lockstep.life.Analysis;
import java.math.BigInteger;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The parts of an {@link Analysis}, which has their meanings.
 *
 * @param objects how often each apgcode occurs
 */
public record AnalysisResult(
        Analysis.Kind kind,
        String reason,
        OptionalLong period,
        OptionalLong dx,
        OptionalLong dy,
        Optional<String> apgcode,
        OptionalLong lifespan,
        Optional<BigInteger> population,
        Optional<Map<String, Long>> objects) {
    /** A verdict on a pattern that has not settled. */
    static AnalysisResult unsettled(Analysis.Kind kind, String reason, OptionalLong period) {
        OptionalLong none = OptionalLong.empty();
        return new AnalysisResult(
                kind, reason, period, none, none, Optional.empty(), none, Optional.empty(), Optional.empty());
    }
}
