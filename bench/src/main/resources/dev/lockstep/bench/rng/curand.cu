// cuRAND's device generators, each in its fastest form: Philox four at a time, and MTGP32 from shared memory.
#include "curand-philox.cuh"

#include <curand_mtgp32dc_p_11213.h>

// Gives each thread its own seed. Skipping to a subsequence would take XORWOW and MRG32k3a longer than the whole run.
template <class State>
__device__ __forceinline__ State started(Seed seed) {
    State state;
    curand_init(seed + threadInGrid(), 0, 0, &state);
    return state;
}

template <class State>
__device__ __forceinline__ void words(unsigned* out, int count, State& state) {
    consume<WordFold>(out, count, [&] { return curand(&state); });
}

template <class State>
__device__ __forceinline__ void normalPairs(unsigned* out, int count, State state) {
    consumeFours<FloatFold>(out, count, [&](FloatFold& folded) {
        const float2 a = curand_normal2(&state), b = curand_normal2(&state);
        addFour(folded, float4{a.x, a.y, b.x, b.y});
    });
}

extern "C" __global__ void philoxWords(unsigned* out, int count, Seed seed) {
    auto state = startedPhilox(seed);
    consumeFours<WordFold>(out, count, [&](WordFold& folded) { addFour(folded, curand4(&state)); });
}

extern "C" __global__ void philoxNormals(unsigned* out, int count, Seed seed) {
    auto state = startedPhilox(seed);
    consumeFours<FloatFold>(out, count, [&](FloatFold& folded) { addFour(folded, curand_normal4(&state)); });
}

extern "C" __global__ void philoxDivergent(unsigned* out, int count, Seed seed) {
    auto state = startedPhilox(seed);
    consumeDivergently(out, count, [&] { return curand(&state); });
}

extern "C" __global__ void xorwowDivergent(unsigned* out, int count, Seed seed) {
    auto state = started<curandStateXORWOW_t>(seed);
    consumeDivergently(out, count, [&] { return curand(&state); });
}

extern "C" __global__ void xorwowWords(unsigned* out, int count, Seed seed) {
    auto state = started<curandStateXORWOW_t>(seed);
    words(out, count, state);
}

extern "C" __global__ void xorwowNormals(unsigned* out, int count, Seed seed) {
    normalPairs(out, count, started<curandStateXORWOW_t>(seed));
}

extern "C" __global__ void mrgWords(unsigned* out, int count, Seed seed) {
    auto state = started<curandStateMRG32k3a_t>(seed);
    words(out, count, state);
}

extern "C" __global__ void mrgNormals(unsigned* out, int count, Seed seed) {
    normalPairs(out, count, started<curandStateMRG32k3a_t>(seed));
}

// cuRAND sets MTGP32 up from the host, which NVRTC cannot compile, so its tables are copied here.
__device__ mtgp32_kernel_params_t mtgpTables;

// To be launched first, with one block.
extern "C" __global__ void prepareMtgp() {
    for (int set = threadIdx.x; set < CURAND_NUM_MTGP32_PARAMS; set += THREADS) {
        const mtgp32_params_fast_t& from = mtgp32dc_params_fast_11213[set];
        mtgpTables.pos_tbl[set] = from.pos;
        mtgpTables.sh1_tbl[set] = from.sh1;
        mtgpTables.sh2_tbl[set] = from.sh2;
        for (int i = 0; i < TBL_SIZE; i++) {
            mtgpTables.param_tbl[set][i] = from.tbl[i];
            mtgpTables.temper_tbl[set][i] = from.tmp_tbl[i];
            mtgpTables.single_temper_tbl[set][i] = from.flt_tmp_tbl[i];
        }
        if (set == 0) mtgpTables.mask[0] = from.mask;
    }
}

// A block shares one state.
__device__ __forceinline__ curandStateMtgp32_t& startedMtgp(Seed seed) {
    __shared__ curandStateMtgp32_t state;
    auto filler = startedPhilox(seed);
    for (int i = threadIdx.x; i < MTGP32_STATE_SIZE; i += THREADS) state.s[i] = curand(&filler);
    if (threadIdx.x == 0) {
        state.offset = 0;
        state.pIdx = blockIdx.x % CURAND_NUM_MTGP32_PARAMS;
        state.k = &mtgpTables;
    }
    __syncthreads();
    return state;
}

extern "C" __global__ void mtgpWords(unsigned* out, int count, Seed seed) {
    words(out, count, startedMtgp(seed));
}

extern "C" __global__ void mtgpNormals(unsigned* out, int count, Seed seed) {
    auto& state = startedMtgp(seed);
    consume<FloatFold>(out, count, [&] { return curand_normal(&state); });
}
