package dev.lockstep.life.circuit;

import java.util.Arrays;

/**
 * The gates that a processor runs in one instruction.
 *
 * <p>Every gate that the compiler makes gives 0 when all its operands are 0. This loses nothing, because empty space
 * stays empty, and it means that {@link #BINARY} needs no "not" gate.
 */
public enum GateSet {
    /** Any function of three values, for the LOP3 instruction of a GPU. */
    TERNARY,
    /**
     * And, or and exclusive or, for the CPU. And-not is left out, because on AVX2 the JIT makes three instructions of
     * it.
     */
    BINARY;

    /**
     * The shortest formula in binary gates for each truth table, stored as its last operation and the tables of that
     * operation's operands.
     */
    private static final class Formulas {
        private static final int UNKNOWN = 99;
        static final int[] COST = new int[256];
        static final int[] OPERATION = new int[256];
        static final int[] LEFT = new int[256];
        static final int[] RIGHT = new int[256];

        static {
            Arrays.fill(COST, UNKNOWN);
            // Tables are found in order of cost, so each round looks only at pairs that add up to the next cost.
            int[] found = new int[128];
            int count = 0;
            for (int operand : new int[] {Gate.A, Gate.B, Gate.C}) {
                COST[operand] = 0;
                found[count++] = operand;
            }
            for (int cost = 1; count < found.length; cost++) {
                int known = count;
                for (int i = 0; i < known; i++) {
                    for (int j = 0; j < known && COST[found[i]] + COST[found[j]] < cost; j++) {
                        int x = found[i];
                        int y = found[j];
                        int[] results = {x ^ y, x & y, x | y};
                        int[] operations = {Gate.XOR, Gate.AND, Gate.OR};
                        for (int k = 0; k < results.length; k++) {
                            int table = results[k];
                            if (COST[table] == UNKNOWN) {
                                COST[table] = cost;
                                OPERATION[table] = operations[k];
                                LEFT[table] = x;
                                RIGHT[table] = y;
                                found[count++] = table;
                            }
                        }
                    }
                }
            }
        }
    }

    /** Returns the maximum number of gates that {@link #expand} adds for a truth table. */
    int cost(int table) {
        if (table == Gate.A || table == Gate.B || table == Gate.C) {
            return 0;
        }
        return this == TERNARY ? 1 : Formulas.COST[table];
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
        int left = expand(Formulas.LEFT[table], a, b, c, builder);
        int right = expand(Formulas.RIGHT[table], a, b, c, builder);
        int operation = Formulas.OPERATION[table];
        // A fixed order of operands lets the builder recognise a gate that it already has.
        return builder.add(new Gate(operation, Math.min(left, right), Math.max(left, right), Math.max(left, right)));
    }
}
