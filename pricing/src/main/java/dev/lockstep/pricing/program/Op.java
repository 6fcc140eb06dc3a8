package dev.lockstep.pricing.program;

/** What an {@link Instruction} does with its operands a, b, c and d, which name earlier instructions unless noted. */
public enum Op {
    /** The float whose bits are a. */
    CONSTANT(0),
    /** The input at place a. */
    PARAMETER(0),
    /** In turn i of the innermost loop, the input i places after the one that count a names. */
    SERIES(1),
    /** Storage that starts as a. */
    VARIABLE(1),
    READ(1),
    /** Stores b in the variable a. */
    WRITE(1),
    /** Runs what follows, up to its {@link #END}, as often as count a says. */
    REPEAT(0),
    END(0),
    /** Takes the path's next random word. */
    DRAW(8),
    /** The last word drawn, as a uniform. It stands before the word's {@link #NORMAL}. */
    UNIFORM(2),
    NORMAL(8),
    /**
     * An entry of the table of inputs that starts at count b and ends at the next count. Its place is a, rounded towards
     * zero and kept within the table.
     */
    LOOKUP(8),
    ADD(1),
    SUBTRACT(1),
    MULTIPLY(1),
    DIVIDE(6),
    /** a × b + c, rounded once. */
    FMA(1),
    SQRT(6),
    EXP(10),
    LOG(16),
    /** c if a is above b, else d. */
    CHOOSE(2);

    private final int cost;

    Op(int cost) {
        this.cost = cost;
    }

    /** Whether it is one of those from {@link #ADD} on, which compute a result from their operands alone. */
    public boolean isArithmetic() {
        return compareTo(ADD) >= 0;
    }

    /** Roughly, in additions. */
    int cost() {
        return cost;
    }

    /** The result of an arithmetic operation, as every engine must give it. */
    public float apply(float a, float b, float c, float d) {
        return switch (this) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case FMA -> Math.fma(a, b, c);
            case SQRT -> (float) Math.sqrt(a);
            case EXP -> PortableMath.exp(a);
            case LOG -> PortableMath.log(a);
            case CHOOSE -> a > b ? c : d;
            default -> throw new IllegalStateException(this + " is not arithmetic");
        };
    }

    /** The same in double precision. */
    public double applyPrecisely(double a, double b, double c, double d) {
        return switch (this) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case FMA -> Math.fma(a, b, c);
            case SQRT -> Math.sqrt(a);
            case EXP -> StrictMath.exp(a);
            case LOG -> StrictMath.log(a);
            case CHOOSE -> a > b ? c : d;
            default -> throw new IllegalStateException(this + " is not arithmetic");
        };
    }
}
