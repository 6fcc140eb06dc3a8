package dev.lockstep.runtime;

import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.engine.UniqueId;

/**
 * Skips the cases of a {@link Sampled} test that are not in its sample. Each run of a parameterised class takes the cases
 * after those of the run before it, so that together they cover all cases.
 */
final class SampledCondition implements ExecutionCondition {
    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        UniqueId id = UniqueId.parse(context.getUniqueId());
        if (!id.getLastSegment().getType().equals("test-template-invocation")
                || context.getTags().contains("gpu")) {
            return ConditionEvaluationResult.enabled("not sampled");
        }
        int index = id.getSegments().stream()
                .filter(segment -> segment.getType().endsWith("-template-invocation"))
                .mapToInt(segment -> Integer.parseInt(segment.getValue().substring(1)))
                .sum();
        var method = context.getRequiredTestMethod();
        String name = context.getRequiredTestClass().getSimpleName() + "." + method.getName();
        return Sweeps.includes(name, index, method.getAnnotation(Sampled.class).oneIn())
                ? ConditionEvaluationResult.enabled("in the sample")
                : ConditionEvaluationResult.disabled("some cases need ./check --full");
    }
}
