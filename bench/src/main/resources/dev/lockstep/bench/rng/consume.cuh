// What every generator's benchmark kernel does: each thread draws `count` values, a multiple of UNROLL, and folds them
// into one word of `out`. Blocks have THREADS threads.

using Seed = unsigned long long;

__device__ __forceinline__ unsigned threadInGrid() { return blockIdx.x * THREADS + threadIdx.x; }

// Words are combined by exclusive or. If they were added, the compiler could merge that with a generator's last
// addition.
struct WordFold {
    unsigned bits = 0;
    __device__ void add(unsigned word) { bits ^= word; }
    __device__ unsigned result() const { return bits; }
};

struct FloatFold {
    float sum = 0;
    __device__ void add(float value) { sum += value; }
    __device__ unsigned result() const { return __float_as_uint(sum); }
};

struct DoubleFold {
    double sum = 0;
    __device__ void add(double value) { sum += value; }
    __device__ unsigned result() const { return __float_as_uint(float(sum)); }
};

// For counts, and for Sobol points, whose direction numbers an exclusive or would cancel.
struct SumFold {
    unsigned sum = 0;
    __device__ void add(unsigned value) { sum += value; }
    __device__ unsigned result() const { return sum; }
};

template <class Fold, class DrawFour>
__device__ __forceinline__ void consumeFours(unsigned* out, int count, DrawFour drawFour) {
    Fold folded;
#pragma unroll 1
    for (int done = 0; done < count; done += UNROLL) {
#pragma unroll
        for (int i = 0; i < UNROLL; i += 4) drawFour(folded);
    }
    out[threadInGrid()] = folded.result();
}

template <class Fold, class Draw>
__device__ __forceinline__ void consume(unsigned* out, int count, Draw draw) {
    consumeFours<Fold>(out, count, [&](Fold& folded) {
#pragma unroll
        for (int i = 0; i < 4; i++) folded.add(draw());
    });
}

// Each of `count` rounds draws a word, and a second one if the first is odd. So the threads of a warp soon stand at
// different places in their streams.
template <class Draw>
__device__ __forceinline__ void consumeDivergently(unsigned* out, int count, Draw draw) {
    consume<WordFold>(out, count, [&] {
        const unsigned first = draw();
        return first % 2 != 0 ? draw() : first;
    });
}
