package dev.lockstep.random.distribution;

/** The kinds of value that a {@link Transform} can make. The fill kernels know them by the same names. */
public enum ValueKind {
    BITS(1, Type.WORD),
    UNIFORM(1, Type.FLOAT),
    NORMAL(1, Type.FLOAT),
    UNIFORM_DOUBLE(2, Type.DOUBLE),
    NORMAL_DOUBLE(2, Type.DOUBLE),
    EXPONENTIAL(2, Type.DOUBLE),
    LOG_NORMAL(2, Type.DOUBLE),
    GAMMA(2, Type.DOUBLE),
    POISSON(2, Type.LONG),
    BINOMIAL(2, Type.LONG),
    INTEGER(4, Type.LONG),
    CHOICE(2, Type.LONG);

    /** How a value is stored. A word has 32 bits and no sign. */
    public enum Type {
        WORD,
        FLOAT,
        DOUBLE,
        LONG
    }

    private final int words;
    private final Type type;

    ValueKind(int words, Type type) {
        this.words = words;
        this.type = type;
    }

    /** The number of 32-bit words that each value takes from a stream. */
    public int words() {
        return words;
    }

    public Type type() {
        return type;
    }

    public int bytes() {
        return type == Type.WORD || type == Type.FLOAT ? Integer.BYTES : Long.BYTES;
    }

    /** Reads the bits that a transform returned. A word becomes a {@code Long}. */
    public Number number(long bits) {
        return switch (type) {
            case WORD -> Long.valueOf(Integer.toUnsignedLong((int) bits));
            case FLOAT -> Float.valueOf(Float.intBitsToFloat((int) bits));
            case DOUBLE -> Double.valueOf(Double.longBitsToDouble(bits));
            case LONG -> Long.valueOf(bits);
        };
    }
}
