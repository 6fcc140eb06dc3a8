package dev.lockstep.random;

import static java.util.stream.Collectors.joining;

import dev.lockstep.random.distribution.Binomial;
import dev.lockstep.random.distribution.BoundedInteger;
import dev.lockstep.random.distribution.FixedTransform;
import dev.lockstep.random.distribution.Gamma;
import dev.lockstep.random.distribution.LogNormal;
import dev.lockstep.random.distribution.Poisson;
import dev.lockstep.random.distribution.Transform;
import dev.lockstep.random.distribution.ValueKind;
import dev.lockstep.random.distribution.WeightedChoice;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Reads and writes a distribution as a name, then a colon, and then parameters with commas between them. */
final class DistributionText {
    private static final int MAX_NUMBER_LENGTH = 100;

    private DistributionText() {}

    static Transform parse(String text) {
        String[] parts = text.split(":", 2);
        ValueKind kind = Arrays.stream(ValueKind.values())
                .filter(each -> name(each).equalsIgnoreCase(parts[0].strip()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no distribution '" + parts[0] + "': use "
                        + Arrays.stream(ValueKind.values())
                                .map(DistributionText::form)
                                .collect(joining(", "))));
        List<String> given = parts.length == 1 || parts[1].isBlank() ? List.of() : List.of(parts[1].split(",", -1));
        String form = form(kind);
        if (kind == ValueKind.CHOICE ? given.isEmpty() : given.size() != form.split("[:,]", -1).length - 1) {
            throw new IllegalArgumentException("write " + form + hint(kind));
        }
        return switch (kind) {
            case BITS, UNIFORM, NORMAL, UNIFORM_DOUBLE, NORMAL_DOUBLE, EXPONENTIAL ->
                FixedTransform.valueOf(kind.name());
            case LOG_NORMAL -> new LogNormal(real(given.get(0)), real(given.get(1)));
            case GAMMA -> new Gamma(real(given.get(0)));
            case POISSON -> new Poisson(real(given.get(0)));
            case BINOMIAL -> new Binomial(whole(given.get(0)), real(given.get(1)));
            case INTEGER -> new BoundedInteger(whole(given.get(0)));
            case CHOICE ->
                new WeightedChoice(
                        given.stream().mapToDouble(DistributionText::real).toArray());
        };
    }

    static String print(Transform transform) {
        String parameters = transform.parameters().stream()
                .map(number -> number.toString().replaceFirst("\\.0(?=E|$)", "").toLowerCase(Locale.ROOT))
                .collect(joining(","));
        return name(transform.kind()) + (parameters.isEmpty() ? "" : ":" + parameters);
    }

    static String name(ValueKind kind) {
        return form(kind).split(":", 2)[0];
    }

    private static String form(ValueKind kind) {
        return switch (kind) {
            case BITS -> "bits";
            case UNIFORM -> "uniform";
            case NORMAL -> "normal";
            case UNIFORM_DOUBLE -> "uniform-double";
            case NORMAL_DOUBLE -> "normal-double";
            case EXPONENTIAL -> "exponential";
            case LOG_NORMAL -> "lognormal:MU,SIGMA";
            case GAMMA -> "gamma:SHAPE";
            case POISSON -> "poisson:MEAN";
            case BINOMIAL -> "binomial:N,P";
            case INTEGER -> "integer:BOUND";
            case CHOICE -> "weights:W0,W1,...";
        };
    }

    private static String hint(ValueKind kind) {
        return switch (kind) {
            case BITS, UNIFORM, NORMAL, UNIFORM_DOUBLE, NORMAL_DOUBLE, EXPONENTIAL -> " with no parameters";
            case INTEGER -> ", for values from 0 to BOUND - 1";
            case GAMMA -> ", with a point for decimals; the scale is always 1";
            case LOG_NORMAL, POISSON, BINOMIAL, CHOICE -> ", with a point for decimals";
        };
    }

    private static double real(String text) {
        return decimal(text).doubleValue();
    }

    private static long whole(String text) {
        try {
            return decimal(text).longValueExact();
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException("'" + text + "' is not a whole number below 2^63", e);
        }
    }

    private static BigDecimal decimal(String text) {
        if (text.length() > MAX_NUMBER_LENGTH) {
            throw new IllegalArgumentException("a parameter has at most " + MAX_NUMBER_LENGTH + " characters");
        }
        try {
            return new BigDecimal(text.strip());
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("'" + text + "' is not a number", e);
        }
    }
}
