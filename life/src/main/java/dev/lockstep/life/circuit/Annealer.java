package dev.lockstep.life.circuit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Shortens a correct netlist by simulated annealing, with moves that all keep it correct.
 *
 * <p>A move picks a gate and works out the input cases in which the outputs depend on it. It then rebuilds that value
 * from other values, with one gate or two, so that it is unchanged in those cases. Gates that nothing reads any longer
 * are dropped. Most moves keep the length, and only make later moves possible. A few moves that add a gate are accepted
 * too, so that the search can leave a local minimum.
 */
final class Annealer {
    private static final int TWO_GATE_TRIES = 4;
    private static final int FULL_EFFORT_GATES = 36;

    /** The chance of accepting a move that adds a gate is this, divided by the netlist's length. */
    private static final double UPHILL_RATE = 0.8;

    private final SynthesisProblem problem;
    private final SplittableRandom random;
    private Netlist current;
    private long[][] values;

    private Annealer(SynthesisProblem problem, Netlist start, SplittableRandom random) {
        this.problem = problem;
        this.random = random;
        this.current = start;
        this.values = problem.simulate(start.gates());
    }

    /**
     * Returns the shortest netlist found in {@code maxMoves} moves. A long netlist gets fewer moves, so that every
     * search takes about the same time.
     */
    static Netlist shorten(SynthesisProblem problem, Netlist start, int maxMoves, SplittableRandom random) {
        int moves = maxMoves
                * FULL_EFFORT_GATES
                / Math.max(FULL_EFFORT_GATES, start.gates().size());
        var walk = new Annealer(problem, start, random);
        Netlist best = start;
        for (int move = 0; move < moves && best.gates().size() > problem.outputs.size(); move++) {
            // The more gates the current netlist has above the best, the less likely it is to gain another.
            walk.move(UPHILL_RATE
                    / (1 + walk.current.gates().size() - best.gates().size())
                    / best.gates().size());
            best = walk.current.gates().size() < best.gates().size() ? walk.current : best;
        }
        return best;
    }

    private void move(double uphillChance) {
        int inputs = current.inputs();
        int target = inputs + random.nextInt(current.gates().size());
        Gate old = current.gates().get(target - inputs);

        // Inverting the target shows both which values depend on it and in which cases it matters.
        long[][] flipped = values.clone();
        flipped[target] = SynthesisProblem.apply(new Gate(~Gate.A & 0xFF, target, target, target), values);
        boolean[] dependent = new boolean[values.length];
        dependent[target] = true;
        for (int value = target + 1; value < values.length; value++) {
            Gate gate = current.gates().get(value - inputs);
            dependent[value] = dependent[gate.a()] || dependent[gate.b()] || dependent[gate.c()];
            flipped[value] = dependent[value] ? SynthesisProblem.apply(gate, flipped) : values[value];
        }
        Goal goal = Goal.toEqual(values[target], problem.errors(current, flipped));

        // Excluding one of the gate's operands forces a change, and frees that operand if nothing else reads it.
        int excluded = operand(old);
        var usable = new ArrayList<Integer>();
        for (int value = 0; value < values.length; value++) {
            if (!dependent[value] && value != excluded) {
                usable.add(value);
            }
        }
        if (usable.isEmpty()) {
            return;
        }
        var finder = new GateFinder(problem.gateSet, random, values, SynthesisProblem.sampleCandidates(usable, random));
        var builder = new NetlistBuilder(inputs, problem.gateSet, current.gates());
        Optional<Integer> replacement =
                finder.find(goal).map(gate -> builder.add(gate.table(), gate.a(), gate.b(), gate.c()));
        for (int i = 0; i < TWO_GATE_TRIES && replacement.isEmpty(); i++) {
            int first = nearby(old, usable);
            int second = problem.gateSet != GateSet.TERNARY && random.nextBoolean() ? first : nearby(old, usable);
            replacement = twoGates(goal, first, second, finder, builder);
        }
        if (replacement.isPresent() && !builder.dependsOn(replacement.get(), target)) {
            Netlist next = builder.buildReplacing(current.outputs(), target, replacement.get());
            int growth = next.gates().size() - current.gates().size();
            if (growth <= 0 || (growth == 1 && random.nextDouble() < uphillChance)) {
                current = next;
                values = problem.simulate(next.gates());
            }
        }
    }

    /**
     * Tries to meet the goal with a gate that reads two given values and one new gate. For each combination of the two
     * values that does not decide the goal, the new gate must equal the goal or its inverse, and a random bit picks
     * which.
     */
    private Optional<Integer> twoGates(Goal goal, int first, int second, GateFinder finder, NetlistBuilder builder) {
        long[] a = values[first];
        long[] b = values[second];
        int rows = goal.rows(a, b, b);
        int open = rows & rows >> 8;
        long[] on = new long[a.length];
        long[] off = new long[a.length];
        for (int row = 0; row < 8; row++) {
            boolean opposite = row != 0 && random.nextBoolean();
            for (int i = 0; i < a.length && (open >> row & 1) != 0; i++) {
                long cases = Goal.match(a[i], row >> 2) & Goal.match(b[i], row);
                on[i] |= cases & (opposite ? goal.off : goal.on)[i];
                off[i] |= cases & (opposite ? goal.on : goal.off)[i];
            }
        }
        return finder.find(new Goal(on, off)).map(inner -> {
            int third = builder.add(inner.table(), inner.a(), inner.b(), inner.c());
            return builder.add(
                    finder.table(goal.rows(a, b, SynthesisProblem.apply(inner, values))), first, second, third);
        });
    }

    private int operand(Gate gate) {
        return switch (random.nextInt(problem.gateSet == GateSet.TERNARY ? 3 : 2)) {
            case 0 -> gate.a();
            case 1 -> gate.b();
            default -> gate.c();
        };
    }

    /** Picks a value near a gate: usually one of its operands or of theirs, and sometimes any usable value. */
    private int nearby(Gate gate, List<Integer> usable) {
        int value = operand(gate);
        if (value >= current.inputs() && random.nextBoolean()) {
            value = operand(current.gates().get(value - current.inputs()));
        }
        return random.nextInt(4) == 0 ? usable.get(random.nextInt(usable.size())) : value;
    }
}
