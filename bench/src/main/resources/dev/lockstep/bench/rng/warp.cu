// A warp generator, used through its header as a user would. Warp w draws from stream w.
#include "consume.cuh"
#include "lockstep_random.cuh"
#include "occupancy.cuh"

// Without launch bounds, the compiler spends registers on running ahead in these loops. Too few warps then fit on a
// multiprocessor to hide the latency of the shuffles.
constexpr int WORD_BLOCKS = residentBlocks(THREADS, 8), NORMAL_BLOCKS = residentBlocks(THREADS, 6);

extern "C" __global__ void __launch_bounds__(THREADS, WORD_BLOCKS) words(unsigned* out, int count, Seed seed) {
    lockstep::Generator random(seed, threadInGrid() / 32);
    consume<WordFold>(out, count, [&] { return random.word(); });
}

extern "C" __global__ void __launch_bounds__(THREADS, WORD_BLOCKS) sharedWords(unsigned* out, int count, Seed seed) {
    __shared__ lockstep::Mailbox mailboxes[THREADS / 32];
    lockstep::SharedGenerator random(seed, threadInGrid() / 32, mailboxes[threadIdx.x / 32]);
    consume<WordFold>(out, count, [&] { return random.word(); });
}

extern "C" __global__ void __launch_bounds__(THREADS, NORMAL_BLOCKS) normals(unsigned* out, int count, Seed seed) {
    __shared__ lockstep::NormalTable table;
    table.load();
    lockstep::Generator random(seed, threadInGrid() / 32);
    consume<FloatFold>(out, count, [&] { return random.normal(table); });
}

extern "C" __global__ void normalsWithoutTable(unsigned* out, int count, Seed seed) {
    lockstep::Generator random(seed, threadInGrid() / 32);
    consume<FloatFold>(out, count, [&] { return random.normal(); });
}

// Each warp starts `count` streams, and draws once from each.
extern "C" __global__ void starts(unsigned* out, int count, Seed seed) {
    WordFold folded;
    for (int i = 0; i < count; i++) {
        folded.add(lockstep::Generator(seed, Seed(threadInGrid() / 32) * count + i).word());
    }
    out[threadInGrid()] = folded.result();
}
