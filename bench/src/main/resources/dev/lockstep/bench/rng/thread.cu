// The generators for one thread, used through the header as a user would. Thread t draws from stream t.
#include "consume.cuh"
#include "lockstep_random.cuh"
#include "occupancy.cuh"

constexpr int WORD_BLOCKS = residentBlocks(THREADS, 8), NORMAL_BLOCKS = residentBlocks(THREADS, 5);

extern "C" __global__ void __launch_bounds__(THREADS, WORD_BLOCKS) words(unsigned* out, int count, Seed seed) {
    lockstep::ThreadGenerator random(seed, threadInGrid());
    consume<WordFold>(out, count, [&] { return random.word(); });
}

extern "C" __global__ void philoxWords(unsigned* out, int count, Seed seed) {
    lockstep::PhiloxGenerator random(seed, threadInGrid());
    consume<WordFold>(out, count, [&] { return random.word(); });
}

extern "C" __global__ void __launch_bounds__(THREADS, NORMAL_BLOCKS) normals(unsigned* out, int count, Seed seed) {
    __shared__ lockstep::NormalTable table;
    table.load();
    lockstep::ThreadGenerator random(seed, threadInGrid());
    consume<FloatFold>(out, count, [&] { return random.normal(table); });
}

extern "C" __global__ void normalsWithoutTable(unsigned* out, int count, Seed seed) {
    lockstep::ThreadGenerator random(seed, threadInGrid());
    consume<FloatFold>(out, count, [&] { return random.normal(); });
}

extern "C" __global__ void divergent(unsigned* out, int count, Seed seed) {
    lockstep::ThreadGenerator random(seed, threadInGrid());
    consumeDivergently(out, count, [&] { return random.word(); });
}

// Each thread starts `count` streams, and draws once from each.
extern "C" __global__ void starts(unsigned* out, int count, Seed seed) {
    WordFold folded;
    for (int i = 0; i < count; i++) folded.add(lockstep::ThreadGenerator(seed, Seed(threadInGrid()) * count + i).word());
    out[threadInGrid()] = folded.result();
}
