// Runs the stages of a HashLife step one after another, with a barrier between them in place of a new launch. A step can
// have millions of stages, and most are so short that a launch would take longer. StepLauncher.java launches it.
//
// Launch: cooperative, with at most one block of THREADS threads for each multiprocessor. It stops between two stages when
// the step is done, when `maxCycles` have passed, or when a free list has been used past its limit. The next launch
// continues from the saved schedule, unless it is given a new root.
#include "barrier.cuh"
#include "stages.cuh"

DEVICE void copySchedule(const Schedule& from, Schedule& to, int rootLevel) {
    if (threadIdx.x == 0) to.level = from.level;
    for (int level = threadIdx.x; level <= rootLevel + 1; level += THREADS) to.frames[level] = from.frames[level];
}

extern "C" __global__ void __launch_bounds__(THREADS, 1)
    step(STORE_PARAMETERS, Node* work, unsigned workWords, unsigned maxChunk, unsigned maxWindows, unsigned maxWholeNodes,
         unsigned branchLimit, unsigned leafLimit, BarrierSlots* barrier, Schedule* saved, i64 maxCycles, Node newRoot,
         int rootLevel, unsigned claim, int phase, const unsigned* planLevels, unsigned fullMemo, unsigned zeroMemo,
         int partialWindowDistance) {
    __shared__ Schedule schedule;
    __shared__ Stage stage;
    __shared__ unsigned listedByBlock, needsRoom, solved;
    __shared__ bool stopping;
    __shared__ i64 deadline;

    const Store store = THE_STORE;
    const Plan plan = {planLevels, fullMemo, zeroMemo, partialWindowDistance};
    const Limits limits = {workWords, maxChunk, maxWindows, maxWholeNodes};
    Interner nodes(store);

    // The last warp is the least likely to have work, so it keeps the schedule.
    const bool inLastWarp = __shfl_sync(ALL_LANES, threadIdx.x, 0) == THREADS - LANES;
    const bool keepsSchedule = threadIdx.x == THREADS - LANES;
    if (newRoot == 0) copySchedule(*saved, schedule, rootLevel);
    __syncthreads();
    if (keepsSchedule) {
        if (newRoot != 0) schedule.start(rootLevel);
        stage = schedule.stage(plan);
        listedByBlock = needsRoom = solved = 0;
        stopping = false;
        deadline = clock64() + maxCycles;
    }
    __syncthreads();

    for (int turn = 0; !stopping; turn = turn == 2 ? 0 : turn + 1) {
        StageRunner{store, nodes, stage, work, claim, phase, &barrier->slots[turn].listLength, &listedByBlock}.run(newRoot);
        if (nodes.lastBranchTaken >= branchLimit || nodes.lastLeafTaken >= leafLimit) atomicOr(&needsRoom, 1);
        __syncthreads();
        if (keepsSchedule) {
            const GridBarrier::Sums sums = GridBarrier::wait(barrier, turn, {listedByBlock, needsRoom != 0 || clock64() > deadline});
            listedByBlock = 0;
            solved += schedule.finish(stage, sums.listed, limits);
            stage = schedule.stage(plan);
            stopping = sums.stop || stage.kind == DONE;
        } else if (!inLastWarp) {
            nodes.replaceSpares();
        }
        __syncthreads();
    }

    nodes.keepSpares();
    if (blockIdx.x == 0) {
        copySchedule(schedule, *saved, rootLevel);
        if (keepsSchedule) {
            status->root = stage.kind == DONE ? branches[work[0]].result : UNKNOWN;
            status->workWords = schedule.wordsInUse();
            status->solved = solved;
        }
    }
}
