package dev.lockstep.life.kernel.count;

import static dev.lockstep.life.kernel.count.SumPlan.CELLS;

import dev.lockstep.life.kernel.count.ShapeEdges.Run;
import dev.lockstep.life.kernel.count.SumField.Carry;
import dev.lockstep.life.kernel.count.SumField.Term;
import dev.lockstep.life.rule.Weights;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds a cheap {@link SumPlan} for any neighbourhood, from its weights alone.
 *
 * <p>A cell's sum is that of the cell above, plus its {@link ShapeEdges}. That alone makes the cost of a solid shape linear
 * in its range. Straight runs in the edges make it cheaper still:
 *
 * <ul>
 *   <li>The diagonal runs of one direction are a running sum along that diagonal, with a term for each end of each run.
 *   <li>A horizontal run is a sum of a few shorter runs, which are sums of still shorter ones.
 * </ul>
 *
 * So squares, diamonds and hexagons cost about the logarithm of their range, or its square.
 */
public final class SumPlanner {
    /**
     * What a device is good at.
     *
     * @param radix how many shorter runs make up a longer one
     * @param storeCost the cost of storing a plane of a field and loading it again, where adding one bit costs 1
     */
    public record Costs(int radix, double storeCost) {
        /** A CPU keeps the fields in its first cache, where they cost little. */
        public static final Costs CPU = new Costs(3, 0.1);

        /** These were measured on an H200. */
        public static final Costs GPU = new Costs(10, 15);

        public double of(SumPlan plan) {
            return plan.bitsAdded() + storeCost * plan.storedPlanes();
        }
    }

    private enum Direction {
        ROWS,
        DIAGONALS
    }

    /** A run takes two terms, so a shorter one gains nothing. */
    private static final int MIN_RUN = 3;

    private final CellLogic logic;
    private final Costs costs;
    private final ShapeEdges edges;
    private final List<SumField> fields = new ArrayList<>();

    /** The terms of the last field. */
    private final List<Term> terms = new ArrayList<>();

    private SumPlanner(CellLogic logic, Costs costs) {
        this.logic = logic;
        this.costs = costs;
        edges = new ShapeEdges(logic.weights());
        fields.add(cells(logic));
    }

    /** Returns the plan that costs least. */
    public static SumPlan best(CellLogic logic, Costs costs) {
        return cheapest(
                costs,
                Stream.of(
                        withoutDiagonals(logic, costs),
                        new SumPlanner(logic, costs).plan(Direction.ROWS, Direction.DIAGONALS),
                        new SumPlanner(logic, costs).plan(Direction.DIAGONALS, Direction.ROWS)));
    }

    /** Returns the plan that costs least among those that have no running sum along a diagonal. */
    public static SumPlan withoutDiagonals(CellLogic logic, Costs costs) {
        return cheapest(costs, Stream.of(inOneField(logic), new SumPlanner(logic, costs).plan(Direction.ROWS)));
    }

    /** Returns the plan that costs least among those that store no field. */
    public static SumPlan inOneField(CellLogic logic) {
        var costs = new Costs(2, 0);
        SumPlan running = new SumPlanner(logic, costs).plan();
        Weights weights = logic.weights();
        int neighbours = 0;
        for (int dy = -weights.range(); dy <= weights.range(); dy++) {
            for (int dx = -weights.range(); dx <= weights.range(); dx++) {
                neighbours += weights.at(dx, dy) == 0 ? 0 : 1;
            }
        }
        return neighbours > running.bitsAdded() ? running : cheapest(costs, Stream.of(direct(logic), running));
    }

    /** Returns the plan that adds up every neighbour. */
    public static SumPlan direct(CellLogic logic) {
        Weights weights = logic.weights();
        var terms = new ArrayList<Term>();
        for (int dy = -weights.range(); dy <= weights.range(); dy++) {
            for (int dx = -weights.range(); dx <= weights.range(); dx++) {
                if (weights.at(dx, dy) != 0) {
                    terms.add(new Term(CELLS, dx, dy, weights.at(dx, dy)));
                }
            }
        }
        return new SumPlan(
                List.of(cells(logic), new SumField(terms, Carry.NONE, logic.sumPlanes(), false)), weights.range());
    }

    /**
     * Moves the cells that a plan's last field adds into a field of their own. That one has no running sum, so all its rows can
     * be computed at once.
     */
    public static SumPlan storingEdges(CellLogic logic, SumPlan plan) {
        SumField last = plan.last();
        List<Term> cells =
                last.terms().stream().filter(term -> term.field() == CELLS).toList();
        var fields = new ArrayList<>(plan.fields().subList(0, plan.fields().size() - 1));
        var terms = new ArrayList<>(last.terms());
        terms.removeIf(term -> term.field() == CELLS);
        terms.add(new Term(fields.size(), 0, 0, 1));
        fields.add(SumField.holding(cells, Carry.NONE, least(logic, cells), most(logic, cells)));
        fields.add(new SumField(terms, last.carry(), last.planes(), last.signed()));
        return new SumPlan(fields, plan.range());
    }

    /** The least sum of some terms of the cells. */
    private static long least(CellLogic logic, List<Term> cells) {
        return cells.stream().mapToLong(term -> Math.min(0, term.weight())).sum() * logic.maxStateWeight();
    }

    private static long most(CellLogic logic, List<Term> cells) {
        return cells.stream().mapToLong(term -> Math.max(0, term.weight())).sum() * logic.maxStateWeight();
    }

    private static SumPlan cheapest(Costs costs, Stream<SumPlan> plans) {
        return plans.min(Comparator.comparingDouble(costs::of)).orElseThrow();
    }

    private static SumField cells(CellLogic logic) {
        return SumField.holding(List.of(), Carry.NONE, 0, logic.maxStateWeight());
    }

    /** Takes runs out of the edges in the given order of directions. */
    private SumPlan plan(Direction... order) {
        for (Direction direction : order) {
            if (direction == Direction.ROWS) {
                edges.runs(1, 0, MIN_RUN).stream()
                        .collect(Collectors.groupingBy(Run::length, TreeMap::new, Collectors.toList()))
                        .forEach(this::addRowsIfCheaper);
            } else {
                addDiagonals(Carry.FROM_ABOVE_LEFT);
                addDiagonals(Carry.FROM_ABOVE_RIGHT);
            }
        }
        terms.addAll(edges.rest());
        fields.add(new SumField(terms, Carry.FROM_ABOVE, logic.sumPlanes(), false));
        return new SumPlan(fields, logic.weights().range());
    }

    private void addDiagonals(Carry carry) {
        List<Run> runs = edges.runs(-carry.dx(), 1, MIN_RUN);
        var ends = new ArrayList<Term>();
        long min = 0;
        long max = 0;
        for (Run run : runs) {
            ends.add(run.term(run.length() - 1, 1));
            ends.add(run.term(-1, -1));
            min += (long) Math.min(0, run.weight()) * run.length() * logic.maxStateWeight();
            max += (long) Math.max(0, run.weight()) * run.length() * logic.maxStateWeight();
            edges.remove(run);
        }
        if (!runs.isEmpty()) {
            terms.add(new Term(fields.size(), 0, 0, 1));
            fields.add(SumField.holding(ends, carry, min, max));
        }
    }

    /** Sums horizontal runs of one length together. The first field adds their right ends, and the others extend that. */
    private void addRowsIfCheaper(int length, List<Run> runs) {
        int fieldsBefore = fields.size();
        int termsBefore = terms.size();
        List<Term> ends = runs.stream().map(run -> run.term(length - 1, 1)).toList();
        long min = least(logic, ends);
        long max = most(logic, ends);
        fields.add(SumField.holding(ends, Carry.NONE, min, max));
        int covered = 0;
        for (int span = 1; covered < length; span *= costs.radix) {
            int field = fields.size() - 1;
            int count = (length - covered) / span;
            int taken = count <= costs.radix + 1 ? count : count % costs.radix;
            terms.addAll(leftwards(field, covered, span, taken));
            covered += taken * span;
            if (covered < length) {
                long longer = (long) span * costs.radix;
                fields.add(SumField.holding(
                        leftwards(field, 0, span, costs.radix), Carry.NONE, min * longer, max * longer));
            }
        }
        double cost = bitsIn(terms.subList(termsBefore, terms.size()));
        for (SumField field : fields.subList(fieldsBefore, fields.size())) {
            cost += bitsIn(field.terms()) + costs.storeCost * field.planes();
        }
        if (cost < (double) length * bitsIn(ends)) {
            runs.forEach(edges::remove);
        } else {
            fields.subList(fieldsBefore, fields.size()).clear();
            terms.subList(termsBefore, terms.size()).clear();
        }
    }

    /** Terms for runs of a field that lie end to end, starting a number of cells to the left. */
    private static List<Term> leftwards(int field, int skipped, int span, int count) {
        var list = new ArrayList<Term>();
        for (int i = 0; i < count; i++) {
            list.add(new Term(field, -skipped - i * span, 0, 1));
        }
        return list;
    }

    private int bitsIn(List<Term> some) {
        return some.stream()
                .mapToInt(term -> fields.get(term.field()).planes() * Integer.bitCount(Math.abs(term.weight())))
                .sum();
    }
}
