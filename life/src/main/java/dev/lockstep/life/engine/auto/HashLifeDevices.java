package dev.lockstep.life.engine.auto;

/**
 * Decides whether HashLife would finish a run sooner on the other device.
 *
 * <p>A GPU solves a whole list of subproblems at a time, and each list takes it some microseconds however short it is. So
 * it is many times faster than a CPU where much changes at once, and slower where a single signal moves through the
 * pattern. A move also loses all the stored results.
 */
final class HashLifeDevices {
    /** A GPU's time for each subproblem of a long list. */
    private static final double GPU_SECONDS_PER_SUBPROBLEM = 4e-9;

    /** A GPU's time for the lists of one generation, if there is something new on every level. */
    private static final double GPU_SECONDS_PER_GENERATION = 7e-7;

    /** The subproblems a second of a thread whose code the JIT has compiled, if they are few enough to stay in the cache. */
    private static final double CPU_RATE_IF_FEW = 2.5e6;

    /** The same for each of several threads, if the subproblems are many. */
    private static final double CPU_RATE_IF_MANY = 7e5;

    /** This many subproblems in each generation keep all of a CPU's threads busy. */
    private static final double MANY_PER_GENERATION = 30;

    /** About how long it takes to start CUDA. A move in either direction must save that much. */
    private static final double CUDA_START = 0.5;

    /** The other device must seem this many times faster, because the estimates are rough. */
    private static final double MARGIN = 1.25;

    /**
     * After this long on the CPU, a GPU gets a trial even if the estimate does not favour it. The estimate is the worst case,
     * and a pattern that is new only on high levels has far fewer lists.
     */
    private static final double SECONDS_BEFORE_TRIAL = 4;

    /** A trial needs this many times the time so far to be left, and a failed one waits as long. */
    private static final int TRIAL_FACTOR = 5;

    private final int threads;
    private final double gpuWeight;
    private double nextGpuTrial;

    /** The CPU's time for a generation when the run left it. */
    private double cpuSecondsPerGeneration = Double.POSITIVE_INFINITY;

    /** Takes how many times longer the GPU's lists and subproblems take under the job's rule than under Life. */
    HashLifeDevices(int threads, double gpuWeight) {
        this.gpuWeight = gpuWeight;
        this.threads = threads;
    }

    /**
     * Whether a run on the CPU should move to a GPU. If so, this notes the CPU's speed.
     *
     * @param left the generations that are left
     * @param now the seconds since the run began
     */
    boolean prefersGpu(HashLifeForecast onCpu, double left, double now) {
        double subproblems = onCpu.subproblemsFor(left);
        double here = subproblems / Math.max(onCpu.rate(), now < SECONDS_BEFORE_TRIAL ? CPU_RATE_IF_FEW : 1);
        // As more repeats there are fewer lists too, so the lists are taken to stay as long as they are now.
        double forLists = GPU_SECONDS_PER_GENERATION * subproblems / onCpu.subproblemsFor(1);
        double there = gpuWeight * (forLists + (subproblems + onCpu.solved()) * GPU_SECONDS_PER_SUBPROBLEM);
        boolean worthATrial = now >= SECONDS_BEFORE_TRIAL && here > TRIAL_FACTOR * now;
        if (now < nextGpuTrial || !(here > MARGIN * there + CUDA_START || worthATrial)) {
            return false;
        }
        cpuSecondsPerGeneration = onCpu.secondsFor(1);
        return true;
    }

    /** Whether a run on a GPU should move to the CPU. If so, the next trial of a GPU is put off. */
    boolean prefersCpu(HashLifeForecast onGpu, double left, double now) {
        boolean many = onGpu.subproblemsFor(1) >= MANY_PER_GENERATION;
        double cpuRate = Math.max(CPU_RATE_IF_FEW, many ? threads * CPU_RATE_IF_MANY : 0);
        double there = Math.min(onGpu.subproblemsFor(left) / cpuRate, cpuSecondsPerGeneration * left);
        // The CPU must first find again the results that are stored, unless it has shown that it does without them.
        double findingAgain =
                there < cpuSecondsPerGeneration * left ? onGpu.solved() / (threads * CPU_RATE_IF_MANY) : 0;
        if (onGpu.secondsFor(left) <= MARGIN * there + findingAgain + CUDA_START) {
            return false;
        }
        nextGpuTrial = TRIAL_FACTOR * Math.max(now, 1);
        return true;
    }
}
