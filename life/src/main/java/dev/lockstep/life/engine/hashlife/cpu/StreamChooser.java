package dev.lockstep.life.engine.hashlife.cpu;

import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.life.rule.Transition;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Decides along which axes, if any, a step separates opposed streams. The choice changes the speed and no result.
 *
 * <p>What counts is where the work goes, and not what the pattern looks like: streams that repeat cost plain HashLife
 * nothing. So from time to time the chooser <em>reviews</em> a few of the large nodes that were computed lately. If
 * enough of them hold only opposed streams, it adds their axis. If hardly any pairs are then separated, it returns to
 * plain HashLife. A pattern without such streams pays only for the reviews.
 */
final class StreamChooser {
    /** A shorter step would spend most of its time on sorting the spaceships and merging them again. */
    private static final int MIN_STEP_BITS = 9;

    // A review is due when the number of solved subproblems has grown by a quarter, within these limits.
    private static final long MIN_WORK_PER_REVIEW = 200_000;
    private static final long MAX_WORK_PER_REVIEW = 8_000_000;

    private static final int SAMPLES = 32;

    /** How many of the samples must be opposed streams. */
    private static final int MIN_STREAM_SAMPLES = SAMPLES / 2;

    /** A review ends early if none of this many samples is. */
    private static final int FIRST_SAMPLES = 4;

    /** Separating is given up after two reviews in a row that find more than this many pairs for each separated one. */
    private static final int MAX_PAIRS_PER_SEPARATION = 50;

    /** It is not tried again until the number of solved subproblems has grown by this factor. */
    private static final int GROWTH_BEFORE_RETRY = 4;

    private final NodeStore store;
    private final WindowKernels kernels;
    private final List<WorkLog> logs;
    private final SplittableRandom random = new SplittableRandom(1);
    private final boolean supported;
    private @Nullable StreamDetector detector;
    private List<Velocity> axes = List.of();
    private boolean fixed;
    private long nextReview = MIN_WORK_PER_REVIEW;
    private long nextTry;
    private long computedAtReview;
    private long separatedAtReview;
    private boolean lastReviewWasPoor;

    StreamChooser(NodeStore store, Transition transition, WindowKernels kernels, List<WorkLog> logs) {
        this.store = store;
        this.kernels = kernels;
        this.logs = logs;
        supported = transition.range() == 1 && transition.phases() == 1 && !store.hasSmallLeaves();
    }

    /** Uses these axes for steps of every length from now on, if the rule allows it. This is for tests. */
    void fix(List<Velocity> fixedAxes) {
        axes = supported ? fixedAxes : List.of();
        fixed = true;
    }

    /** The axes for a step of this length. */
    List<Velocity> axes(BigInteger generations) {
        return fixed || generations.bitLength() > MIN_STEP_BITS ? axes : List.of();
    }

    /** The number of solved subproblems at which an attempt should be interrupted for a review. */
    long nextReview() {
        return nextReview;
    }

    /** Reviews the choice, between two attempts. */
    void review(long solved) {
        nextReview = solved + Math.clamp(solved / 4, MIN_WORK_PER_REVIEW, MAX_WORK_PER_REVIEW);
        if (supported && !fixed) {
            giveUpIfUseless(solved);
            if (solved >= nextTry) {
                addAxes();
            }
        }
        forgetNodes();
    }

    /** Forgets the sampled nodes, as a garbage collection requires. */
    void forgetNodes() {
        logs.forEach(WorkLog::clearSamples);
    }

    /** How many pairs of streams have been moved instead of being stepped. */
    long separated() {
        long sum = 0;
        for (WorkLog log : logs) {
            sum += log.separated();
        }
        return sum;
    }

    private void giveUpIfUseless(long solved) {
        long computed = 0;
        for (WorkLog log : logs) {
            computed += log.computed();
        }
        long separated = separated();
        boolean poor = !axes.isEmpty()
                && computed - computedAtReview > MAX_PAIRS_PER_SEPARATION * (separated - separatedAtReview);
        if (poor && lastReviewWasPoor) {
            axes = List.of();
            nextTry = GROWTH_BEFORE_RETRY * solved;
        }
        lastReviewWasPoor = poor;
        computedAtReview = computed;
        separatedAtReview = separated;
    }

    private void addAxes() {
        int total = 0;
        for (WorkLog log : logs) {
            total += log.samples();
        }
        if (total < SAMPLES) {
            return;
        }
        if (detector == null) {
            detector = new StreamDetector(store, kernels);
        }
        int[] byAxis = new int[Velocity.AXES.size()];
        int streams = 0;
        for (int i = 0; i < (streams == 0 ? FIRST_SAMPLES : SAMPLES); i++) {
            WorkLog.Sample sample = sample(random.nextInt(total));
            Velocity axis = detector.axisOf(sample.node(), sample.level());
            if (axis != null) {
                byAxis[axis.index()]++;
                streams++;
            }
        }
        if (streams >= MIN_STREAM_SAMPLES) {
            var more = new ArrayList<Velocity>();
            for (Velocity axis : Velocity.AXES) {
                if (axes.contains(axis) || byAxis[axis.index()] >= streams / Velocity.AXES.size()) {
                    more.add(axis);
                }
            }
            axes = more;
        }
    }

    /** Returns a sample by its position among those of all the threads. */
    private WorkLog.Sample sample(int position) {
        int thread = 0;
        int index = position;
        while (index >= logs.get(thread).samples()) {
            index -= logs.get(thread++).samples();
        }
        return logs.get(thread).sample(index);
    }
}
