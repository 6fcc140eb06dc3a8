package dev.lockstep.life.circuit;

/**
 * A logic gate, which is a function of three earlier values of a {@link Netlist}.
 *
 * @param table the truth table, as for CUDA's LOP3: the result when a, b and c are {@link #A}, {@link #B} and {@link
 *     #C}
 */
public record Gate(int table, int a, int b, int c) {
    public static final int A = 0xF0;
    public static final int B = 0xCC;
    public static final int C = 0xAA;

    // The binary gates, which ignore c.
    public static final int ZERO = 0;
    public static final int AND = A & B;
    public static final int OR = A | B;
    public static final int XOR = A ^ B;
    public static final int AND_NOT = ~A & B;

    static final int ANY = A | B | C;
    static final int PARITY = A ^ B ^ C;
    static final int MAJORITY = (A & B) | (A & C) | (B & C);

    /** Evaluates the gate on 64 input cases at once. */
    long apply(long x, long y, long z) {
        return choose(
                x,
                choose(y, choose(z, row(7), row(6)), choose(z, row(5), row(4))),
                choose(y, choose(z, row(3), row(2)), choose(z, row(1), row(0))));
    }

    private long row(int index) {
        return -(long) (table >> index & 1);
    }

    private static long choose(long selector, long ifSet, long ifClear) {
        return ifClear ^ (selector & (ifSet ^ ifClear));
    }
}
