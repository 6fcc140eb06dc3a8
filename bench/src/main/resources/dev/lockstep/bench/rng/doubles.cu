// Lockstep's double normals and Poisson counts, from the warp generator and from the generator for one thread.
#include "consume.cuh"
#include "lockstep_random.cuh"
#include "occupancy.cuh"

constexpr int BLOCKS = residentBlocks(THREADS, 4);

extern "C" __global__ void __launch_bounds__(THREADS, BLOCKS) warpNormals(unsigned* out, int count, Seed seed) {
    lockstep::Generator random(seed, threadInGrid() / 32);
    consume<DoubleFold>(out, count, [&] { return random.normalDouble(); });
}

extern "C" __global__ void __launch_bounds__(THREADS, BLOCKS) threadNormals(unsigned* out, int count, Seed seed) {
    lockstep::ThreadGenerator random(seed, threadInGrid());
    consume<DoubleFold>(out, count, [&] { return random.normalDouble(); });
}

extern "C" __global__ void warpPoisson(unsigned* out, int count, Seed seed, double mean) {
    lockstep::Generator random(seed, threadInGrid() / 32);
    const lockstep::PoissonDistribution poisson(mean);
    consume<SumFold>(out, count, [&] { return unsigned(random.draw(poisson)); });
}

extern "C" __global__ void threadPoisson(unsigned* out, int count, Seed seed, double mean) {
    lockstep::ThreadGenerator random(seed, threadInGrid());
    consume<SumFold>(out, count, [&] { return unsigned(random.poisson(mean)); });
}
