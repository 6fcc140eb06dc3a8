// Puts given words through the transform that the fill kernels use for KIND.
#include "fill.cuh"

struct GivenWords : lockstep::detail::Draws<GivenWords> {
    Count given;

    __device__ unsigned word() const { return unsigned(given >> 32); }
    __device__ Count word64() const { return given; }
    __device__ ulonglong2 word128() const { return {given, given}; }
};

extern "C" __global__ void transform(Count* words, Count count, Count a, Count b) {
    const Drawer draw(a, b);
    if (threadInGrid() >= count) return;
    GivenWords source;
    source.given = words[threadInGrid()];
    words[threadInGrid()] = Stored(draw(source));
}
