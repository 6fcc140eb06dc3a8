package dev.lockstep.life.kernel.gpu;

import dev.lockstep.life.kernel.count.SumField;
import dev.lockstep.life.kernel.count.SumPlan;
import dev.lockstep.life.kernel.count.SumPlanner;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The parameters with which {@code range.cu} is compiled and launched. Every shape gives the same cells.
 *
 * @param storesFields whether the plan may have fields that are kept in memory between launches. That makes the cost of a
 *     square or a diamond nearly independent of its range, but takes several passes.
 * @param words how many neighbouring words a thread steps: 1, 4 or 8. With several, each sum is found from the one on its
 *     left.
 */
public record RangeShape(boolean storesFields, int words) {
    /** The most bits that a thread of several words adds for its first. With twice as many, it is 30 times slower. */
    private static final int MAX_BITS_WITH_WORDS = 560;

    /** The most registers for a thread's sums. */
    private static final int MAX_SUM_WORDS = 104;

    /** The most words that a thread's later sums read. They are loaded for the first, so more would spill from the registers. */
    private static final int MAX_SHARED_WORDS = 280;

    /** The lanes that run integer instructions in a large GPU, and the threads that keep them busy. */
    private static final double LANES = 128 * 64;

    private static final double THREADS_TO_FILL = 8 * LANES;

    /** The clock cycles of an instruction that waits for the last, of a load from memory, and of a launch. */
    private static final double INSTRUCTION_CYCLES = 4;

    private static final double LOAD_CYCLES = 600;
    private static final double LAUNCH_CYCLES = 5000;

    /** A shape with its plan. */
    record Planned(RangeShape shape, SumPlan plan) {
        /** The instructions for one word of cells. */
        double gates() {
            SumField last = plan.last();
            double perBit = shape.words > 1
                    ? 2.5
                    : plan.fields().stream().anyMatch(RangeText::hasLoops) ? 14 : shape.storesFields ? 3.5 : 5;
            double slid =
                    shape.words == 1 ? 0 : 2 * (RangeText.slide(last.terms()).size() + RangeText.changePlanes(plan));
            double bits = shape.storesFields ? SumPlanner.Costs.GPU.of(plan) : plan.bitsAdded();
            return (perBit * bits + (shape.words - 1) * (slid + 2 * last.planes())) / shape.words + 2 * last.planes();
        }

        /** Estimates the clock cycles of a generation of a board of this many words. */
        private double cycles(long width, long rows) {
            if (shape.storesFields) {
                double running =
                        plan.fields().stream().filter(SumField::isRunning).count();
                double allRows = rows + plan.leadRows();
                return gates() * (width + 2.0 * plan.range()) * allRows / LANES
                        + running * allRows * LOAD_CYCLES / 2
                        + plan.fields().size() * LAUNCH_CYCLES;
            }
            double threads = Math.ceil((double) width / shape.words);
            double segments = Math.clamp(THREADS_TO_FILL / threads, 1, (double) rows);
            double instructions = gates() * shape.words * (rows / segments + plan.leadRows());
            return instructions * Math.max(INSTRUCTION_CYCLES, threads * segments / LANES);
        }

        private boolean isPossible() {
            List<SumField.Term> terms = plan.last().terms();
            return shape.words == 1
                    || (plan.bitsAdded() <= MAX_BITS_WITH_WORDS
                            && shape.words
                                            * Math.min(
                                                    terms.size(),
                                                    RangeText.slide(terms).size())
                                    <= MAX_SHARED_WORDS
                            && shape.words * plan.last().planes() <= MAX_SUM_WORDS);
        }
    }

    /** Chooses the fastest shape for a board of this many words. */
    static Planned choose(RangeCandidates plans, long width, long rows) {
        SumPlan inOneField = plans.inOneField();
        SumPlan best = plans.best();
        return Stream.of(
                        new Planned(new RangeShape(false, 8), inOneField),
                        new Planned(new RangeShape(false, 4), inOneField),
                        new Planned(new RangeShape(false, 1), inOneField),
                        new Planned(new RangeShape(best.storedPlanes() > 0, 1), best))
                .filter(Planned::isPossible)
                .min(Comparator.comparingDouble(planned -> planned.cycles(width, rows)))
                .orElseThrow();
    }

    /**
     * Plans a sum in this shape, or with one word if the rule allows no more. If the shape stores fields and the GPU's best plan
     * has none, it takes the CPU's plan, which has some even at a short range.
     */
    Planned plan(RangeCandidates plans) {
        if (!storesFields) {
            var planned = new Planned(this, plans.inOneField());
            return planned.isPossible() ? planned : new Planned(new RangeShape(false, 1), plans.inOneField());
        }
        return new Planned(
                this,
                plans.best().storedPlanes() > 0 ? plans.best() : SumPlanner.best(plans.logic(), SumPlanner.Costs.CPU));
    }
}
