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

    /** The two commonest kinds have loops of their own, into which the JIT compiler can inline the transform. */
    @Override
    public void convert(long[] words, int values) {
        switch (this) {
            case UNIFORM_DOUBLE -> {
                for (int i = 0; i < values; i++) {
                    words[i] = Double.doubleToRawLongBits(Uniform.of(words[i]));
                }
            }
            case NORMAL_DOUBLE -> {
                for (int i = 0; i < values; i++) {
                    words[i] = Double.doubleToRawLongBits(DoubleNormal.of(words[i]));
                }
            }
            default -> Transform.super.convert(words, values);
        }
    }

    @Override
    public List<Number> parameters() {
        return List.of();
    }
}
