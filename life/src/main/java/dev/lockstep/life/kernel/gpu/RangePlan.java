package dev.lockstep.life.kernel.gpu;

import dev.lockstep.life.kernel.count.CellLogic;
import dev.lockstep.life.kernel.count.SumPlan;
import dev.lockstep.life.rule.RangeCount;
import dev.lockstep.life.rule.Transition;
import dev.lockstep.runtime.cuda.KernelSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * How a GPU steps a board under a rule that counts over a range: the kernels' source, and the memory that they need. It
 * needs no GPU. {@link RangePasses} runs it.
 */
public final class RangePlan {
    static final int THREADS = 128;

    /** A row starts at a multiple of this many words, so that a thread loads and stores whole pieces. */
    public static final int ALIGNMENT = 8;

    /** With narrower strips than this, a board that is too large for its scratch memory would be stepped mostly as halo. */
    private static final int MIN_STRIP_WORDS = 2048;

    /** The plan of all cells or, on a grid of triangles, that of the even or of the odd ones. */
    record Part(CellLogic logic, RangeShape.Planned planned) {
        SumPlan sums() {
            return planned.plan();
        }

        /** Whether it first copies the cells' weights to scratch memory, where any fields lie beside them. */
        boolean weighs() {
            return !logic.sumsStates() || sums().storedPlanes() > 0;
        }

        int scratchPlanes() {
            return weighs() ? sums().fields().get(SumPlan.CELLS).planes() + sums().storedPlanes() : 0;
        }
    }

    private final RangeCount rule;
    private final List<Part> parts;

    /** Plans for boards of about this many words. If {@code forced} is present, it has that shape whatever the board. */
    public RangePlan(Transition transition, long width, long rows, Optional<RangeShape> forced) {
        this(
                transition,
                plans -> forced.map(shape -> shape.plan(plans)).orElseGet(() -> RangeShape.choose(plans, width, rows)));
    }

    private RangePlan(Transition transition, Function<RangeCandidates, RangeShape.Planned> chooser) {
        rule = (RangeCount) transition;
        parts = Stream.of(rule, rule.onOddCells())
                .distinct()
                .map(RangeCandidates::of)
                .map(plans -> new Part(plans.logic(), chooser.apply(plans)))
                .toList();
    }

    /** Whether a transition is stepped in this way on boards and large tiles. */
    public static boolean serves(Transition transition) {
        return transition instanceof RangeCount;
    }

    /** The words of margin that a board needs on each side. */
    public static int margin(int range) {
        return Math.ceilDiv(range, ALIGNMENT) * ALIGNMENT;
    }

    /** The {@link #minScratchBytes} that serve whichever plan is chosen. So a smaller board never needs more. */
    public static long scratchToSetAside(Transition transition, long width, int rows) {
        return new RangePlan(transition, plans -> new RangeShape.Planned(new RangeShape(true, 1), plans.best()))
                .minScratchBytes(width, rows);
    }

    /** The instructions that one generation of 32 cells costs. */
    public int gates() {
        return (int) parts.stream().mapToDouble(part -> part.planned.gates()).sum();
    }

    /** The scratch memory with which a board of this many words is stepped in one piece. It may be none. */
    public long scratchBytes(long width, int rows) {
        int planes = parts.stream().mapToInt(Part::scratchPlanes).reduce(0, Math::max);
        return planes * scratchPitch(width) * scratchRows(rows) * Integer.BYTES;
    }

    /** The least scratch memory for a board of this many words. It is then stepped in vertical strips. */
    public long minScratchBytes(long width, int rows) {
        return scratchBytes(Math.min(width, MIN_STRIP_WORDS), rows);
    }

    long scratchPitch(long width) {
        return Math.ceilDiv(width, ALIGNMENT) * ALIGNMENT + 2L * margin(range());
    }

    /** There are the lead rows above the board, and below it the halo and two rows that are read ahead. */
    long scratchRows(int rows) {
        return rows + 3L * range() + 3;
    }

    int range() {
        return rule.range();
    }

    List<Part> parts() {
        return parts;
    }

    /** The sources of the kernels for a phase, one for each part. */
    public List<KernelSource> sources(int phase) {
        return parts.stream().map(part -> source(part, phase)).toList();
    }

    private KernelSource source(Part part, int phase) {
        SumPlan sums = part.sums();
        int words = part.planned.shape().words();
        String header = CellLogicText.weightOf(part.logic, rule.planes())
                + CellLogicText.next(
                        "nextState",
                        part.logic,
                        phase,
                        rule.planes(),
                        sums.last().planes())
                + RangeText.of(sums, words);
        return KernelSources.of(RangePlan.class, "range.cu")
                .withHeader("sums.cuh", header)
                .with("PLANES", rule.planes())
                .with("WEIGHT_PLANES", sums.fields().get(SumPlan.CELLS).planes())
                .with("RANGE", range())
                .with("MARGIN", margin(range()))
                .with("LEAD_ROWS", sums.leadRows())
                .with("WORDS", words)
                .with("THREADS", THREADS)
                .with("ODD_CELLS_ONLY", parts.indexOf(part));
    }
}
