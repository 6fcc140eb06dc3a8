// Arithmetic on doubles that gives Java's bits under any compiler options. The twin of PortableFunctions.java.
namespace detail {

// A double whose operations are each rounded, so that the compiler cannot fuse a product into a sum.
struct Strict {
    double value;

    Strict() = default;
    __device__ __forceinline__ Strict(double given) : value(given) {}

    friend __device__ __forceinline__ Strict operator-(Strict a) { return -a.value; }
    friend __device__ __forceinline__ Strict operator+(Strict a, Strict b) { return __dadd_rn(a.value, b.value); }
    friend __device__ __forceinline__ Strict operator-(Strict a, Strict b) { return __dsub_rn(a.value, b.value); }
    friend __device__ __forceinline__ Strict operator*(Strict a, Strict b) { return __dmul_rn(a.value, b.value); }
    friend __device__ __forceinline__ Strict operator/(Strict a, Strict b) { return __ddiv_rn(a.value, b.value); }
    friend __device__ __forceinline__ bool operator<(Strict a, Strict b) { return a.value < b.value; }
    friend __device__ __forceinline__ bool operator>(Strict a, Strict b) { return a.value > b.value; }
};

__device__ __forceinline__ Strict fused(Strict a, Strict b, Strict c) { return __fma_rn(a.value, b.value, c.value); }

// The argument must be positive and normal. There is no branch, so the compiler can move a call out of a loop.
__device__ __forceinline__ Strict inverseSquareRoot(Strict x) {
    Strict y = __longlong_as_double(0x5FE6EB50C7B537A9 - (__double_as_longlong(x.value) >> 1));
#pragma unroll
    for (int step = 0; step < 3; step++) {
        const Strict error = fused(-(x * y), y, 1.0);
        y = fused(y * error, fused(error, 0.375, 0.5), y);
    }
    return y;
}

// Horner's rule. The coefficients start with the constant term.
__device__ __forceinline__ Strict polynomial(Strict, Strict last) { return last; }

template <class... More>
__device__ __forceinline__ Strict polynomial(Strict x, Strict first, Strict second, More... more) {
    return fused(polynomial(x, second, more...), x, first);
}

template <int COEFFICIENT_COUNT>
__device__ __forceinline__ Strict polynomial(Strict x, const double (&coefficients)[COEFFICIENT_COUNT]) {
    Strict sum = coefficients[COEFFICIENT_COUNT - 1];
#pragma unroll
    for (int i = COEFFICIENT_COUNT - 2; i >= 0; i--) sum = fused(sum, x, coefficients[i]);
    return sum;
}

// The logarithm of 2 is the sum of these.
constexpr double LN_2_HIGH = 0.6931471805599453, LN_2_LOW = 2.3190468138462996e-17;

__device__ __forceinline__ Strict powerOfTwo(int exponent) { return __hiloint2double((exponent + 1023) << 20, 0); }

__device__ __forceinline__ Strict exponentialOf(Strict given) {
    constexpr double INVERSE_LN_2 = 1.4426950408889634, EXP_RANGE = 750;
    const Strict x = fmin(fmax(given.value, -EXP_RANGE), EXP_RANGE), whole = rint((x * INVERSE_LN_2).value);
    const Strict rest = fused(whole, -LN_2_LOW, fused(whole, -LN_2_HIGH, x));
    const Strict series = polynomial(rest, 1.0, 1.0, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040,
                                     1.0 / 40320, 1.0 / 362880, 1.0 / 3628800, 1.0 / 39916800, 1.0 / 479001600,
                                     1.0 / 6227020800);
    // With two factors, the result can be smaller than the smallest normal double.
    const int exponent = int(whole.value), half = exponent >> 1;
    return series * powerOfTwo(half) * powerOfTwo(exponent - half);
}

// The argument must be positive and normal.
__device__ __forceinline__ Strict logarithmOf(Strict x) {
    constexpr long long BITS_OF_ROOT_HALF = 0x3FE6A09E667F3BCD;
    const long long bits = __double_as_longlong(x.value), exponent = (bits - BITS_OF_ROOT_HALF) >> 52;
    const Strict nearOne = __longlong_as_double(bits - exponent * (1ll << 52)), whole = double(int(exponent));
    const Strict s = (nearOne - 1.0) / (nearOne + 1.0), square = s * s;
    const Strict series = polynomial(square, 2.0 / 3, 2.0 / 5, 2.0 / 7, 2.0 / 9, 2.0 / 11, 2.0 / 13, 2.0 / 15, 2.0 / 17,
                                     2.0 / 19, 2.0 / 21);
    return fused(whole, LN_2_HIGH, fused(s, 2.0, fused(whole, LN_2_LOW, s * square * series)));
}

// The logarithm of 1 + x, which keeps the digits of a small x.
__device__ __forceinline__ Strict logarithmOfOnePlus(Strict x) {
    const Strict sum = x + 1.0;
    return logarithmOf(sum) + (x - (sum - 1.0)) / sum;
}

// The nearest double to (word | 1) / 2^64. Unlike toUniformDouble, it keeps all digits near 0.
__device__ __forceinline__ Strict tailOf(unsigned long long word) {
    return Strict(__ull2double_rn(word | 1)) * (1.0 / (1ull << 32) / (1ull << 32));
}
}  // namespace detail
