package dev.lockstep.life.engine;

import dev.lockstep.life.Box;
import dev.lockstep.life.Soup;
import dev.lockstep.life.cells.Branch;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.CellsBuilder;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Node;
import dev.lockstep.life.rule.RuleParser;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.life.rule.Transition;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.host.Workers;
import java.math.BigInteger;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes jobs for the engines' tests. */
public final class Jobs {
    private Jobs() {}

    public static Job of(String rule, InitialState start, int phase, int threads) {
        RuleSpec spec = RuleParser.parse(rule);
        var budget = new Job.Budget(Long.MAX_VALUE, Long.MAX_VALUE, 0, 0);
        return new Job(spec.transition(), spec.topology(), start, phase, budget, new Workers(threads), new Profile());
    }

    public static Job of(String rule, Soup soup) {
        return of(rule, new InitialState.Random(soup), 0, 3);
    }

    /**
     * Makes a job from rows of text, with its top-left cell at (x, y). The states are {@code .}, {@code o}, {@code 2}
     * and {@code 3}.
     */
    public static Job drawn(String rule, long x, long y, String... rows) {
        var cells = new CellsBuilder();
        for (int row = 0; row < rows.length; row++) {
            for (int column = 0; column < rows[row].length(); column++) {
                cells.set(x + column, y + row, ".o23".indexOf(rows[row].charAt(column)));
            }
        }
        return of(rule, new InitialState.Given(cells.build()), 0, 3);
    }

    /** Makes a job whose whole grid is filled at random, in all of the rule's states. Its phase is random too. */
    public static Job filled(String rule, long seed) {
        return patch(rule, Integer.MAX_VALUE, seed);
    }

    /**
     * Makes a job with a square of random cells, in all of the rule's states, in the middle of the grid and cut to fit
     * it.
     */
    public static Job patch(String rule, int side, long seed) {
        RuleSpec spec = RuleParser.parse(rule);
        Topology grid = spec.topology();
        int width = grid.width() == 0 ? side : Math.min(side, grid.width());
        int height = grid.height() == 0 ? side : Math.min(side, grid.height());
        var random = new SplittableRandom(seed);
        var cells = new CellsBuilder();
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                cells.set(x - width / 2, y - height / 2, state(spec.transition().states(), random));
            }
        }
        return of(
                rule,
                new InitialState.Given(cells.build()),
                random.nextInt(spec.transition().phases()),
                3);
    }

    /**
     * Makes a square with a side of 2^level that has a block in the corner of each leaf. All the leaves are one shared
     * node.
     */
    public static Cells lattice(int level) {
        long[] words = new long[Leaf.SIDE];
        words[0] = 3;
        words[1] = 3;
        Node node = Leaf.of(words);
        for (int below = Leaf.LEVEL; below < level; below++) {
            node = Branch.of(node, node, node, node);
        }
        return new Cells(node, level, BigInteger.ZERO, BigInteger.ZERO);
    }

    public static Job with(Job job, Job.Budget budget) {
        return new Job(
                job.transition(), job.topology(), job.start(), job.phase(), budget, job.workers(), job.profile());
    }

    /** The job's grid and cells under another transition. */
    public static Job under(Transition transition, Job job) {
        return new Job(transition, job.topology(), job.start(), 0, job.budget(), job.workers(), job.profile());
    }

    /** The job with a cap on host memory. */
    public static Job capped(Job job, long bytes) {
        return with(job, new Job.Budget(bytes, Long.MAX_VALUE, 0, 0));
    }

    public static Job planned(Job job, double generations) {
        return with(job, new Job.Budget(Long.MAX_VALUE, Long.MAX_VALUE, 0, generations));
    }

    /** Returns a monitor that cancels once it has been polled the given number of times. */
    public static Monitor cancelledAfter(int polls) {
        var asked = new AtomicInteger();
        return new Monitor() {
            @Override
            public boolean cancelled() {
                return asked.incrementAndGet() > polls;
            }
        };
    }

    /** Picks a random state. It is mostly 0 or 1, so that rules with many states have live cells to work on. */
    public static int state(int states, SplittableRandom random) {
        return random.nextInt(6) == 0 ? random.nextInt(states) : random.nextInt(5) / 3;
    }

    /** Each cell that is not in state 0, as "x,y=state". */
    public static Set<String> list(Cells cells) {
        var found = new TreeSet<String>();
        Box box = cells.summary().box().orElse(Box.of(0, 0, 1, 1));
        cells.forEachLeaf(box, (leafX, leafY, leaf) -> {
            for (int i = 0; i < Leaf.SIDE * Leaf.SIDE; i++) {
                int state = leaf.state(i % Leaf.SIDE, i / Leaf.SIDE);
                if (state != 0) {
                    found.add((box.x().longValue() + leafX + i % Leaf.SIDE) + ","
                            + (box.y().longValue() + leafY + i / Leaf.SIDE) + "=" + state);
                }
            }
        });
        return found;
    }
}
