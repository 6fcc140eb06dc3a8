package dev.lockstep.life.kernel.cpu;

import dev.lockstep.life.kernel.count.BitAdder;
import dev.lockstep.life.kernel.count.BitCircuit;
import dev.lockstep.life.kernel.count.CellLogic;
import dev.lockstep.life.kernel.count.SumField;
import dev.lockstep.life.kernel.count.SumField.Term;
import dev.lockstep.life.kernel.count.SumPlan;
import dev.lockstep.life.kernel.cpu.LoopCode.Address;
import dev.lockstep.life.rule.RangeCount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * A {@link SumPlan} and a rule's {@link CellLogic} as a list of loops, which a {@link RangeWindow} runs.
 *
 * <p>The loops go through a window one <em>chunk</em> at a time, so that the fields stay in the L1 cache. Each plane of a
 * field has a buffer for one chunk, with room before it for the end of the last chunk, which its terms look back at.
 */
final class RangeProgram {
    static final int CHUNK_WORDS = 432;

    /** The room before a chunk. A running sum looks back by a row and a word. */
    static final int HISTORY_WORDS = RangeWindow.MAX_WORDS + ColumnKernel.MAX_LANES;

    /** The distance between two buffers. It is an odd number of cache lines, so that they spread over a cache's sets. */
    static final int BUFFER_WORDS = HISTORY_WORDS + CHUNK_WORDS;

    /** A loop adds at most this many bits to a sum, unless one term has more. That keeps it short enough for the JIT. */
    private static final int MAX_BITS_PER_LOOP = 14;

    /**
     * A plan that adds up to this many bits has its shifts as constants, which is twice as fast. In a longer one they are
     * arguments, so that the JIT has only a few different loops to compile.
     */
    private static final int MAX_BITS_WITH_FIXED_SHIFTS = 200;

    /** The arrays that a loop can use. All but {@code BUFFERS} hold the whole window. */
    enum Array {
        STATES,
        WEIGHTS,
        NEXT_STATES,
        BUFFERS
    }

    /** A plane of an array, read at an offset from each cell. In {@code BUFFERS}, the planes after it are at hand too. */
    record Place(Array array, int plane, int dx, int dy) {}

    /** A loop with the places that it uses. */
    record Stage(WordLoop loop, List<Place> places) {}

    /** Buffers whose last words must be kept for the next chunk: as many as there are cells in a number of rows and columns. */
    record History(int firstPlane, int planes, int rows, int columns) {}

    private final SumPlan plan;
    private final CellLogic logic;
    private final OptionalInt bits;
    private final boolean fixedShifts;

    /** The first buffer of each field. After the last field's come those for the values that a split loop passes on. */
    private final int[] firstBuffers;

    private int buffers;
    private int maxPlaces;
    private final List<Stage> weighing;
    private final List<Stage> summing = new ArrayList<>();
    private final List<List<Stage>> deciding = new ArrayList<>();
    private final List<History> histories = new ArrayList<>();

    /** If {@code bits} is present, the loops have words of that size from the start. */
    RangeProgram(RangeCount rule, CellLogic logic, SumPlan plan, OptionalInt bits) {
        this.plan = plan;
        this.logic = logic;
        this.bits = bits;
        fixedShifts = plan.bitsAdded() <= MAX_BITS_WITH_FIXED_SHIFTS;
        List<SumField> fields = plan.fields();
        firstBuffers = new int[fields.size() + 1];
        for (int field = 1; field < fields.size(); field++) {
            firstBuffers[field + 1] = firstBuffers[field] + fields.get(field).planes();
        }
        buffers = firstBuffers[fields.size()];
        weighing = logic.sumsStates() ? List.of() : weigh(rule);
        for (int field = 1; field < fields.size(); field++) {
            addField(field);
        }
        for (int phase = 0; phase < rule.phases(); phase++) {
            deciding.add(decide(rule, phase));
        }
    }

    SumPlan plan() {
        return plan;
    }

    int buffers() {
        return buffers;
    }

    /** The most places that a loop has. */
    int maxPlaces() {
        return maxPlaces;
    }

    /** The loops that fill {@code WEIGHTS}. There are none if the states are their own weights. */
    List<Stage> weighing() {
        return weighing;
    }

    List<Stage> summing() {
        return summing;
    }

    /** The loops that fill {@code NEXT_STATES} from the sums. */
    List<Stage> deciding(int phase) {
        return deciding.get(phase);
    }

    List<History> histories() {
        return histories;
    }

    private List<Stage> weigh(RangeCount rule) {
        var stage = new StageBuilder();
        int[] weight = logic.weightOf(stage.circuit, stage.load(Array.STATES, rule.planes(), 0, 0));
        return stage.finish(weight, stage.planesOf(Array.WEIGHTS, weight.length, 0, 0), true);
    }

    private List<Stage> decide(RangeCount rule, int phase) {
        var stage = new StageBuilder();
        int[] state = stage.load(Array.STATES, rule.planes(), 0, 0);
        int[] next =
                logic.next(stage.circuit, phase, state, stage.load(plan.fields().size() - 1, 0, 0));
        return stage.finish(next, stage.planesOf(Array.NEXT_STATES, next.length, 0, 0), true);
    }

    /** Adds the loops of a field. Each adds some of its terms to what the last one left, and the final one the row above. */
    private void addField(int index) {
        SumField field = plan.fields().get(index);
        List<List<Term>> groups = groups(field);
        for (int group = 0; group < groups.size(); group++) {
            var stage = new StageBuilder();
            var adder = new BitAdder(stage.circuit, field.planes());
            for (Term term : groups.get(group)) {
                boolean signed = plan.fields().get(term.field()).signed();
                adder.add(stage.load(term.field(), term.dx(), term.dy()), signed, term.weight());
            }
            if (group > 0) {
                adder.add(stage.load(index, 0, 0), false, 1);
            }
            boolean running = field.isRunning() && group == groups.size() - 1;
            if (running) {
                adder.add(stage.load(index, field.carry().dx(), -1), false, 1);
            }
            // A running sum reads what the same loop wrote a row earlier, so its loop cannot be split.
            summing.addAll(stage.finish(adder.sum(), stage.planesOf(index, 0, 0), !running));
        }
        int columns = plan.fields().stream()
                .flatMap(later -> later.terms().stream())
                .filter(term -> term.field() == index)
                .mapToInt(term -> -term.dx())
                .reduce(Math.abs(field.carry().dx()), Math::max);
        if (field.isRunning() || columns > 0) {
            histories.add(new History(firstBuffers[index], field.planes(), field.isRunning() ? 1 : 0, columns));
        }
    }

    /** Divides a field's terms among loops. Most groups of a long sum are alike, and so share one compiled loop. */
    private List<List<Term>> groups(SumField field) {
        var terms = new ArrayList<>(field.binaryTerms());
        if (!fixedShifts) {
            terms.sort(Comparator.comparing(term -> term.dx() % Long.SIZE == 0));
        }
        var groups = new ArrayList<List<Term>>(List.of(new ArrayList<>()));
        int added = 0;
        for (Term term : terms) {
            int planes = plan.fields().get(term.field()).planes();
            if (added > 0 && added + planes > MAX_BITS_PER_LOOP) {
                groups.add(new ArrayList<>());
                added = 0;
            }
            groups.getLast().add(term);
            added += planes;
        }
        if (field.isRunning() && (groups.size() > 1 ? 2 : 1) * field.planes() + added > 2 * MAX_BITS_PER_LOOP) {
            groups.add(List.of());
        }
        return groups;
    }

    /** Collects the circuit and the places of one loop. */
    private final class StageBuilder {
        final BitCircuit<Address> circuit = new BitCircuit<>();
        private final List<Place> places = new ArrayList<>();

        int[] load(int field, int dx, int dy) {
            return planesOf(field, dx, dy).stream().mapToInt(circuit::input).toArray();
        }

        int[] load(Array array, int planes, int dx, int dy) {
            return planesOf(array, planes, dx, dy).stream()
                    .mapToInt(circuit::input)
                    .toArray();
        }

        List<Address> planesOf(int field, int dx, int dy) {
            int planes = plan.fields().get(field).planes();
            if (field == SumPlan.CELLS) {
                return planesOf(logic.sumsStates() ? Array.STATES : Array.WEIGHTS, planes, dx, dy);
            }
            var place = new Place(Array.BUFFERS, firstBuffers[field], dx, dy);
            return IntStream.range(0, planes)
                    .mapToObj(plane -> address(place, plane * BUFFER_WORDS))
                    .toList();
        }

        List<Address> planesOf(Array array, int planes, int dx, int dy) {
            var addresses = new Address[planes];
            Arrays.setAll(addresses, plane -> address(new Place(array, plane, dx, dy), 0));
            return List.of(addresses);
        }

        private Address address(Place place, int offset) {
            int shift = Math.floorMod(place.dx, Long.SIZE);
            return fixedShifts
                    ? new Address(add(new Place(place.array, place.plane, place.dx - shift, place.dy)), offset, shift)
                    : new Address(add(place), offset, shift == 0 ? 0 : Address.SHIFT_OF_PLACE);
        }

        private int add(Place place) {
            if (!places.contains(place)) {
                places.add(place);
            }
            return places.indexOf(place);
        }

        List<Stage> finish(int[] outputs, List<Address> targets, boolean maySplit) {
            LoopCode whole = LoopCode.of(circuit, outputs, targets);
            int firstSpare = firstBuffers[firstBuffers.length - 1];
            int spare = add(new Place(Array.BUFFERS, firstSpare, 0, 0));
            maxPlaces = Math.max(maxPlaces, places.size());
            var stages = new ArrayList<Stage>();
            for (LoopCode part : maySplit ? whole.split(spare, BUFFER_WORDS) : List.of(whole)) {
                buffers = Math.max(buffers, firstSpare + Math.ceilDiv(part.extent(spare), BUFFER_WORDS));
                stages.add(new Stage(TunedLoop.of(part, bits), places));
            }
            return stages;
        }
    }
}
