// Makes every distribution call, with parameters that differ between threads. Each thread writes CALLS values a round.
#include "lockstep_random.cuh"
#include "lockstep_sobol.cuh"

using Bits = unsigned long long;

constexpr int ROUNDS = 20, CALLS = 12;

__device__ const double SUMS[] = {0, 1, 1, 3.5, 4};

__device__ unsigned thread() { return blockIdx.x * blockDim.x + threadIdx.x; }

template <class Random>
__device__ Bits quantileCall(Random& random, int call) {
    const int t = thread();
    switch (call) {
        case 0: return random.word();
        case 1: return __float_as_uint(random.uniform());
        case 2: return __float_as_uint(random.normal());
        case 3: return __double_as_longlong(random.uniformDouble());
        case 4: return __double_as_longlong(random.normalDouble());
        case 5: return __double_as_longlong(random.exponential());
        case 6: return __double_as_longlong(random.logNormal(t % 7 - 3, t % 5 / 4.0));
        case 7: return random.poisson(t % 200 / 4.0);
        case 8: return random.binomial(t * t, t % 17 / 16.0);
        case 9: return random.integer(1 + (3ll << t % 61));
        default: return random.choice(SUMS, 2 + t % 4);
    }
}

template <class Random>
__device__ Bits anyCall(Random& random, int call) {
    return call == CALLS - 1 ? __double_as_longlong(random.gamma((1 + thread() % 40) / 8.0)) : quantileCall(random, call);
}

template <class Random>
__device__ void together(Bits* out, Random random) {
#pragma unroll 1
    for (int i = 0; i < ROUNDS * CALLS; i++) out[thread() * ROUNDS * CALLS + i] = anyCall(random, i % CALLS);
}

// Neighbouring threads make different calls, skip different distances, and stop at different times.
template <class Random, class Call>
__device__ void apart(Bits* out, Random random, Call call) {
#pragma unroll 1
    for (int i = 0; i < ROUNDS * CALLS - thread() % 9; i++) {
        out[thread() * ROUNDS * CALLS + i] = call(random, (i + thread()) % CALLS);
        if ((i + thread()) % 5 == 0) random.skip(thread() * 1001);
    }
}

struct AnyCall {
    template <class Random>
    __device__ Bits operator()(Random& random, int call) const { return anyCall(random, call); }
};

struct QuantileCall {
    template <class Random>
    __device__ Bits operator()(Random& random, int call) const { return quantileCall(random, call); }
};

extern "C" __global__ void warp(Bits* out, Bits seed) { together(out, lockstep::Generator(seed, thread() / 32)); }

extern "C" __global__ void mailbox(Bits* out, Bits seed) {
    __shared__ lockstep::Mailbox mailboxes[8];
    together(out, lockstep::SharedGenerator(seed, thread() / 32, mailboxes[threadIdx.x / 32]));
}

extern "C" __global__ void mwc160(Bits* out, Bits seed) {
    apart(out, lockstep::ThreadGenerator(seed, thread(), 0x123456789ABCDull * thread()), AnyCall());
}

extern "C" __global__ void philox(Bits* out, Bits seed) {
    apart(out, lockstep::PhiloxGenerator(seed, thread(), 0x123456789ABCDull * thread()), AnyCall());
}

extern "C" __global__ void plainSobol(Bits* out, Bits) {
    apart(out, lockstep::Sobol(lockstep::sobolDirections(thread() % 5), 4000037u * thread()), QuantileCall());
}

extern "C" __global__ void scrambledSobol(Bits* out, Bits seed) {
    const unsigned dimension = thread() % 5;
    const lockstep::ScrambledSobol points(lockstep::sobolDirections(dimension), dimension, seed, 3, 4000037u * thread());
    apart(out, points, QuantileCall());
}

// Without checks, a parameter out of range gives a meaningless value, but the kernel must end.
extern "C" __global__ void outOfRange(Bits* out, Bits seed) {
    const double bad[] = {-1e300, -1e12, -5, -2.0 / 3, 0, 1e18, 1e31, 1e33, 1e300, 1 / (seed * 0.0), -1 / (seed * 0.0), nan("")};
    const double x = bad[thread() % 12];
    for (int i = 0; i < 2000; i++) {
        // Every second word is far out in a tail, where a count needs its slowest method.
        const Bits drawn = lockstep::ThreadGenerator(seed, thread(), i).word64(), word = i % 2 == 0 ? drawn : ~(drawn >> 30);
        out[thread()] += lockstep::PoissonDistribution(x)(word) + lockstep::BinomialDistribution(-1000000000000, x)(word) +
                         lockstep::BinomialDistribution(100, x)(word) + (lockstep::GammaDistribution(x)(word) > 0);
    }
    out[gridDim.x * blockDim.x + thread()] = 1;
}
