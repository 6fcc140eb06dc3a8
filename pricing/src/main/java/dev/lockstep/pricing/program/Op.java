package dev.lockstep.pricing.program;

/**
 * The operation of an {@link Instruction}. Unless noted, the operands a, b, c and d are the indexes of earlier
 * instructions. <i>Inputs</i> and <i>counts</i> are the numbers of one option, which a {@link BoundProgram} holds.
 */
public enum Op {
    /** The float whose bits are a. */
    CONSTANT(0),
    /** The input with index a. */
    PARAMETER(0),
    /** In iteration i of the innermost loop, entry i of the table of inputs whose start is in count a. */
    SERIES(1),
    /** Declares a variable with the initial value a. */
    VARIABLE(1),
    /** The current value of the variable a. */
    READ(1),
    /** Stores b in the variable a. */
    WRITE(1),
    /** Repeats the instructions up to the matching {@link #END} as many times as count a says. */
    REPEAT(0),
    END(0),
    /** Takes the path's next random word. */
    DRAW(8),
    /** The last word drawn, as a uniform. It must come before the {@link #NORMAL} of the same word. */
    UNIFORM(2),
    /** The last word drawn, as a standard normal. */
    NORMAL(8),
    /**
     * An entry of the table of inputs whose first and last indexes are in counts b and b + 1. The entry's index is a,
     * rounded towards zero and clamped to the table.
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

    /**
     * Returns whether the result depends on the operands alone, which holds for {@link #ADD} and all that follow it.
     */
    public boolean isArithmetic() {
        return compareTo(ADD) >= 0;
    }

    /** Returns the rough cost of the operation, in additions. */
    int cost() {
        return cost;
    }

    /** Computes an arithmetic operation. Every engine must give exactly this result. */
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

    /** Computes an arithmetic operation in double precision. */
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
