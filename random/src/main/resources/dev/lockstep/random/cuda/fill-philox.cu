// Writes `blocks` blocks of four words of one Philox stream, from block `first` on. Any grid will do.
#include "fill.cuh"

template <class Value>
__device__ __forceinline__ void fill(unsigned* out, Count blocks, Count seed, Count stream, Count first) {
    const Value value{};
    const bool aligned = reinterpret_cast<Count>(out) % sizeof(uint4) == 0;
    for (Count i = threadInGrid(); i < blocks; i += Count(gridDim.x) * THREADS) {
        const uint4 words = lockstep::philoxWords(seed, stream, first + i);
        const uint4 values = {value(words.x), value(words.y), value(words.z), value(words.w)};
        if (aligned) {
            reinterpret_cast<uint4*>(out)[i] = values;
        } else {
            out[4 * i] = values.x;
            out[4 * i + 1] = values.y;
            out[4 * i + 2] = values.z;
            out[4 * i + 3] = values.w;
        }
    }
}

extern "C" __global__ void fillBits(unsigned* out, Count blocks, Count seed, Count stream, Count first) {
    fill<Bits>(out, blocks, seed, stream, first);
}

extern "C" __global__ void fillUniform(unsigned* out, Count blocks, Count seed, Count stream, Count first) {
    fill<Uniform>(out, blocks, seed, stream, first);
}

extern "C" __global__ void fillNormal(unsigned* out, Count blocks, Count seed, Count stream, Count first) {
    fill<Normal>(out, blocks, seed, stream, first);
}
