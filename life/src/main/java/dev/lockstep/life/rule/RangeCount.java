package dev.lockstep.life.rule;

import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * A transition that adds up the weights of the live cells in a neighbourhood of any range, as Larger than Life does.
 *
 * <p>State 1 is alive. An empty cell is born, and a live one survives, if the sum is in the set for that. A cell that does
 * not survive counts up through any further states before it is empty again, as in a Generations rule.
 */
public final class RangeCount implements Transition {
    /** One cell of the neighbourhood, which may be the centre, and what it adds to the sum when it is alive. */
    public record Neighbour(Offset offset, int weight) {}

    private final List<Neighbour> neighbours;
    private final BitSet birth;
    private final BitSet survival;
    private final int states;
    private final int range;

    /** @throws IllegalArgumentException if a place is given twice, a weight is not positive, or empty space would come alive */
    public RangeCount(List<Neighbour> neighbours, BitSet birth, BitSet survival, int states) {
        if (states < 2 || states > MAX_STATES) {
            throw new IllegalArgumentException("a rule has from 2 to " + MAX_STATES + " states, not " + states);
        }
        if (neighbours.stream().map(Neighbour::offset).distinct().count() != neighbours.size()
                || neighbours.stream().anyMatch(neighbour -> neighbour.weight < 1)) {
            throw new IllegalArgumentException("each neighbour must be given once, with a positive weight");
        }
        if (birth.get(0)) {
            throw new IllegalArgumentException("empty space must stay empty");
        }
        this.neighbours = List.copyOf(neighbours);
        this.birth = (BitSet) birth.clone();
        this.survival = (BitSet) survival.clone();
        this.states = states;
        range = neighbours.stream()
                .mapToInt(neighbour -> neighbour.offset.distance())
                .reduce(1, Math::max);
    }

    public List<Neighbour> neighbours() {
        return neighbours;
    }

    /** Whether an empty cell with this sum comes alive. */
    public boolean isBorn(int sum) {
        return birth.get(sum);
    }

    /** Whether a live cell with this sum stays alive. */
    public boolean survives(int sum) {
        return survival.get(sum);
    }

    @Override
    public int states() {
        return states;
    }

    @Override
    public int range() {
        return range;
    }

    @Override
    public boolean isAlive(int state) {
        return state == 1;
    }

    @Override
    public boolean has(Symmetry symmetry) {
        Set<Neighbour> all = Set.copyOf(neighbours);
        return neighbours.stream()
                .allMatch(neighbour -> all.contains(new Neighbour(neighbour.offset.after(symmetry), neighbour.weight)));
    }

    @Override
    public int next(int phase, int[][] cells, int x, int y) {
        int sum = 0;
        for (Neighbour neighbour : neighbours) {
            sum += isAlive(cells[y + neighbour.offset.dy()][x + neighbour.offset.dx()]) ? neighbour.weight : 0;
        }
        int state = cells[y][x];
        if (state == 0) {
            return isBorn(sum) ? 1 : 0;
        }
        return state == 1 && survives(sum) ? 1 : (state + 1) % states;
    }
}
