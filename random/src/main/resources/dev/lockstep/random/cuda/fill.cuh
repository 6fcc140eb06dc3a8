// The code that the fill kernels of all generators share. Blocks have THREADS threads.
#include "lockstep_random.cuh"

using Count = unsigned long long;

enum class Kind {
    BITS, UNIFORM, NORMAL, UNIFORM_DOUBLE, NORMAL_DOUBLE, EXPONENTIAL, LOG_NORMAL, GAMMA, POISSON, BINOMIAL, INTEGER, CHOICE
};

// Defines KIND, the type Stored that holds a value's bits, WORDS in a value, and OFFSET, the words to pass over first.
#include "variant.cuh"

__device__ __forceinline__ Count threadInGrid() { return Count(blockIdx.x) * THREADS + threadIdx.x; }

__device__ __forceinline__ Count threadsInGrid() { return Count(gridDim.x) * THREADS; }

__shared__ lockstep::NormalTable normalTable;

// Draws the bits of one value from a generator. All threads of a block must construct it together.
class Drawer {
public:
    // The arguments are the bits of the distribution's parameters.
    __device__ __forceinline__ Drawer(Count first, Count second)
        : a(first), b(second), x(__longlong_as_double(a)), y(__longlong_as_double(b)),
          gamma(KIND == Kind::GAMMA ? x : 1),
          poisson(KIND == Kind::POISSON ? x : 0),
          binomial(KIND == Kind::BINOMIAL ? a : 0, KIND == Kind::BINOMIAL ? y : 0) {
        if (KIND == Kind::NORMAL) normalTable.load();
    }

    template <class Random, Kind K = KIND>
    __device__ __forceinline__ Stored operator()(Random& random) const {
        if constexpr (K == Kind::BITS) return random.word();
        if constexpr (K == Kind::UNIFORM) return __float_as_uint(random.uniform());
        if constexpr (K == Kind::NORMAL) return __float_as_uint(random.normal(normalTable));
        if constexpr (K == Kind::UNIFORM_DOUBLE) return __double_as_longlong(random.uniformDouble());
        if constexpr (K == Kind::NORMAL_DOUBLE) return __double_as_longlong(random.normalDouble());
        if constexpr (K == Kind::EXPONENTIAL) return __double_as_longlong(random.exponential());
        if constexpr (K == Kind::LOG_NORMAL) return __double_as_longlong(random.logNormal(x, y));
        if constexpr (K == Kind::GAMMA) return __double_as_longlong(random.draw(gamma));
        if constexpr (K == Kind::POISSON) return random.draw(poisson);
        if constexpr (K == Kind::BINOMIAL) return random.draw(binomial);
        if constexpr (K == Kind::INTEGER) return random.integer(a);
        if constexpr (K == Kind::CHOICE) return random.choice(reinterpret_cast<const double*>(a), int(b));
    }

private:
    Count a, b;
    double x, y;

    // The compiler drops those that the kind does not use.
    lockstep::GammaDistribution gamma;
    lockstep::PoissonDistribution poisson;
    lockstep::BinomialDistribution binomial;
};

// A group is the values that one store of 16 bytes holds.
constexpr int GROUP = 16 / sizeof(Stored);

// Draws a group of values from one thread's generator, and writes those that lie before `count`.
template <class Random>
__device__ __forceinline__ void writeGroup(Stored* out, Count first, Count count, Random& random, const Drawer& draw) {
    struct alignas(16) Group {
        Stored values[GROUP];
    } group;
#pragma unroll
    for (int i = 0; i < GROUP; i++) group.values[i] = draw(random);
    if (first + GROUP <= count && reinterpret_cast<Count>(out) % sizeof(Group) == 0) {
        *reinterpret_cast<Group*>(out + first) = group;
        return;
    }
#pragma unroll
    for (int i = 0; i < GROUP; i++) {
        if (first + i < count) out[first + i] = group.values[i];
    }
}
