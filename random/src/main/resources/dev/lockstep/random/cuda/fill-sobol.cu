// Writes `count` coordinates of Sobol points, point after point, from coordinate number `first`. The grid has at least
// dimensions * stride threads. Each keeps to one dimension, and takes one point in `stride`, which is a power of two.
#include "fill.cuh"

template <class Points>
__device__ __forceinline__ void write(Stored* out, Count count, Count threads, unsigned stride, Points points,
                                      const Drawer& draw) {
    for (Count i = threadInGrid(); i < count; i += threads) {
        Points here = points;
        out[i] = draw(here);
        points.skip(stride);
    }
}

extern "C" __global__ void fill(Stored* out, Count count, Count a, Count b, const unsigned* table, unsigned dimensions,
                                unsigned stride, Count first, int scrambles, Count seed, Count stream) {
    const Drawer draw(a, b);
    const Count threads = Count(dimensions) * stride;
    if (threadInGrid() >= threads) return;
    const unsigned dimension = (first + threadInGrid()) % dimensions, point = (first + threadInGrid()) / dimensions;
    // A warp reads one entry of its lanes' local arrays in one access, where the table would take 32.
    unsigned directions[32];
    for (int i = 0; i < 32; i++) directions[i] = table[32 * dimension + i];
    if (scrambles) {
        write(out, count, threads, stride, lockstep::ScrambledSobol(directions, dimension, seed, stream, point), draw);
    } else {
        write(out, count, threads, stride, lockstep::Sobol(directions, point), draw);
    }
}
