package dev.lockstep.life.circuit;

import java.util.Arrays;

/**
 * The gates that a processor runs in one instruction.
 *
 * <p>Every gate that the compiler makes gives 0 when all its operands are 0. This loses nothing, because empty space
 * stays empty, and it means that {@link #BINARY} needs no "not" gate.
 */
public enum GateSet {
    /** Any function of three values, for the LOP3 instruction of a GPU and the VPTERNLOG of AVX-512. */
    TERNARY,
    /** And, or and exclusive or, for bytecode. And-not is left out, because on AVX2 the JIT makes three instructions of it. */
    BINARY,
    /** The same with and-not, for machine code in AVX2. */
    BINARY_WITH_AND_NOT;

    /**
     * The shortest formula in some binary gates for each truth table, stored as its last operation and the tables of that
     * operation's operands.
     */
    private static final class Formulas {
        private static final int UNKNOWN = 99;

        final int[] cost = new int[256];
        final int[] operation = new int[256];
        final int[] left = new int[256];
        final int[] right = new int[256];

        Formulas(int... operations) {
            Arrays.fill(cost, UNKNOWN);
            // Tables are found in order of cost, so each round looks only at pairs that add up to the next cost.
            int[] found = new int[128];
            int count = 0;
            for (int operand : new int[] {Gate.A, Gate.B, Gate.C}) {
                cost[operand] = 0;
                found[count++] = operand;
            }
            for (int next = 1; count < found.length; next++) {
                int known = count;
                for (int i = 0; i < known; i++) {
                    for (int j = 0; j < known && cost[found[i]] + cost[found[j]] < next; j++) {
                        int x = found[i];
                        int y = found[j];
                        int[] results = {x ^ y, x & y, x | y, ~x & y};
                        for (int k = 0; k < operations.length; k++) {
                            int table = results[k];
                            if (cost[table] == UNKNOWN) {
                                cost[table] = next;
                                operation[table] = operations[k];
                                left[table] = x;
                                right[table] = y;
                                found[count++] = table;
                            }
                        }
                    }
                }
            }
        }
    }

    private static final class WithoutAndNot {
        static final Formulas FORMULAS = new Formulas(Gate.XOR, Gate.AND, Gate.OR);
    }

    private static final class WithAndNot {
        static final Formulas FORMULAS = new Formulas(Gate.XOR, Gate.AND, Gate.OR, Gate.AND_NOT);
    }

    private Formulas formulas() {
        return this == BINARY ? WithoutAndNot.FORMULAS : WithAndNot.FORMULAS;
    }

    /** Returns the maximum number of gates that {@link #expand} adds for a truth table. */
    int cost(int table) {
        if (table == Gate.A || table == Gate.B || table == Gate.C) {
            return 0;
        }
        return this == TERNARY ? 1 : formulas().cost[table];
    }

    int expand(int table, int a, int b, int c, NetlistBuilder builder) {
        if (cost(table) == 0) {
            return table == Gate.A ? a : table == Gate.B ? b : c;
        }
        if (table == Gate.ZERO) {
            return builder.add(new Gate(Gate.ZERO, 0, 0, 0));
        }
        if (this == TERNARY) {
            return builder.add(new Gate(table, a, b, c));
        }
        int left = expand(formulas().left[table], a, b, c, builder);
        int right = expand(formulas().right[table], a, b, c, builder);
        int operation = formulas().operation[table];
        if (operation == Gate.AND_NOT) {
            return builder.add(new Gate(operation, left, right, right));
        }
        // A fixed order of operands lets the builder recognise a gate that it already has.
        return builder.add(new Gate(operation, Math.min(left, right), Math.max(left, right), Math.max(left, right)));
    }
}
