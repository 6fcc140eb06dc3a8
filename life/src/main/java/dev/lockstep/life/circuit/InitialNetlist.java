package dev.lockstep.life.circuit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Builds a first correct netlist for a {@link SynthesisProblem}, which {@link Annealer} can then shorten. A goal that
 * one gate cannot meet is split in two on the value that tells most about it, as in a decision tree. Each half is
 * easier to meet, and may reuse any gate made so far.
 */
final class InitialNetlist {
    private final SynthesisProblem problem;
    private final SplittableRandom random;
    private final NetlistBuilder builder;
    private long[][] values;

    private InitialNetlist(SynthesisProblem problem, List<Gate> hints, SplittableRandom random) {
        this.problem = problem;
        this.random = random;
        this.builder = new NetlistBuilder(problem.inputs.size(), problem.gateSet, hints);
        this.values = problem.simulate(hints);
    }

    /** Builds a netlist. The hints are gates that are likely to help, and those that are not used are dropped. */
    static Netlist build(SynthesisProblem problem, List<Gate> hints, SplittableRandom random) {
        var initial = new InitialNetlist(problem, hints, random);
        var outputs = new ArrayList<Integer>();
        for (long[] output : problem.outputs) {
            outputs.add(initial.meet(Goal.toEqual(output, problem.careSet)));
        }
        return initial.builder.build(outputs);
    }

    private int meet(Goal goal) {
        var all = new ArrayList<Integer>();
        for (int value = 0; value < values.length; value++) {
            all.add(value);
        }
        var finder = new GateFinder(problem.gateSet, random, values, SynthesisProblem.sampleCandidates(all, random));
        Optional<Gate> single = finder.find(goal);
        if (single.isPresent()) {
            return add(single.get());
        }
        int selector = bestSelector(goal);
        int ifSet = meet(goal.where(values[selector], true));
        int ifClear = meet(goal.where(values[selector], false));
        int rows = goal.rows(values[selector], values[ifSet], values[ifClear]);
        return add(new Gate(finder.table(rows), selector, ifSet, ifClear));
    }

    private int add(Gate gate) {
        int result = builder.add(gate.table(), gate.a(), gate.b(), gate.c());
        int known = values.length;
        values = Arrays.copyOf(values, builder.size());
        for (int value = known; value < values.length; value++) {
            values[value] = SynthesisProblem.apply(builder.gate(value), values);
        }
        return result;
    }

    /**
     * Picks the value to split a goal on. Of those that make both halves smaller, it takes the one that leaves the
     * lowest entropy.
     */
    private int bestSelector(Goal goal) {
        int on = overlap(goal.on, goal.on);
        int off = overlap(goal.off, goal.off);
        int best = -1;
        double minEntropy = Double.POSITIVE_INFINITY;
        for (int value = 0; value < values.length; value++) {
            int onSet = overlap(goal.on, values[value]);
            int offSet = overlap(goal.off, values[value]);
            // Both halves get case 0, in which every value is clear.
            boolean splits = onSet + offSet > 0 && onSet + offSet < on + off - 1;
            boolean settles = onSet == on && offSet == 0;
            double entropy = entropy(onSet, offSet) + entropy(on - onSet, off - offSet);
            entropy *= 1 + random.nextDouble() / 8;
            if ((splits || settles) && entropy < minEntropy) {
                minEntropy = entropy;
                best = value;
            }
        }
        return best;
    }

    private static int overlap(long[] a, long[] b) {
        int count = 0;
        for (int i = 0; i < a.length; i++) {
            count += Long.bitCount(a[i] & b[i]);
        }
        return count;
    }

    private static double entropy(int on, int off) {
        double all = on + off;
        return on == 0 || off == 0 ? 0 : on * StrictMath.log(all / on) + off * StrictMath.log(all / off);
    }
}
