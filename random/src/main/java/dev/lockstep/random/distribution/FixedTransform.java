package dev.lockstep.random.distribution;

import java.util.List;

/** The transforms that have no parameters. */
public enum FixedTransform implements Transform {
    BITS(ValueKind.BITS),
    UNIFORM(ValueKind.UNIFORM),
    NORMAL(ValueKind.NORMAL),
    UNIFORM_DOUBLE(ValueKind.UNIFORM_DOUBLE),
    NORMAL_DOUBLE(ValueKind.NORMAL_DOUBLE),
    EXPONENTIAL(ValueKind.EXPONENTIAL);

    private final ValueKind kind;

    FixedTransform(ValueKind kind) {
        this.kind = kind;
    }

    @Override
    public ValueKind kind() {
        return kind;
    }

    @Override
    public long bits(long high, long low) {
        int word = (int) (high >>> Integer.SIZE);
        return switch (this) {
            case BITS -> word;
            case UNIFORM -> Float.floatToRawIntBits(Uniform.of(word));
            case NORMAL -> Float.floatToRawIntBits(Normal.of(word));
            case UNIFORM_DOUBLE -> Double.doubleToRawLongBits(Uniform.of(high));
            case NORMAL_DOUBLE -> Double.doubleToRawLongBits(DoubleNormal.of(high));
            case EXPONENTIAL -> Double.doubleToRawLongBits(Exponential.of(high));
        };
    }

    @Override
    public List<Number> parameters() {
        return List.of();
    }
}
