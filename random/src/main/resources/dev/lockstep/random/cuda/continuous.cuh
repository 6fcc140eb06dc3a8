// The twins of Exponential.java, LogNormal.java and Gamma.java, which explain the methods.

// An exponential with mean 1, between 1.1e-16 and 44.4.
__device__ __forceinline__ double toExponential(unsigned long long word) {
    return -detail::logarithmOf(fmin(detail::tailOf(~word).value, 1 - 1.0 / (1ull << 53))).value;
}

// e to the power of a normal that has the mean mu and the standard deviation sigma.
__device__ __forceinline__ double toLogNormal(unsigned long long word, double mu, double sigma) {
    constexpr double FURTHEST_NORMAL = 9.09, LARGEST_LOGARITHM = 709.78;
    detail::require(sigma >= 0 && isfinite(mu) && __fma_rn(sigma, FURTHEST_NORMAL, mu) <= LARGEST_LOGARITHM);
    return detail::exponentialOf(detail::fused(sigma, toNormalDouble(word), mu)).value;
}

namespace detail {
// The largest shape, mean or number of trials.
constexpr double MAX_PARAMETER = 1e15;

// SplitMix64. It gives one value the further words that it needs, so that the value takes no more from the stream.
__device__ __forceinline__ unsigned long long splitMix(unsigned long long& state) {
    unsigned long long x = state += 0x9E3779B97F4A7C15ull;
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9ull;
    x = (x ^ x >> 27) * 0x94D049BB133111EBull;
    return x ^ x >> 31;
}
}  // namespace detail

// The gamma distribution with scale 1.
class GammaDistribution {
public:
    __device__ __forceinline__ explicit GammaDistribution(double givenShape) : shape(givenShape) {
        detail::require(givenShape > 0 && givenShape <= detail::MAX_PARAMETER);
        d = (shape < 1.0 ? shape + 1.0 : shape) - 1.0 / 3;
        c = detail::inverseSquareRoot(9.0 * d);
    }

    __device__ __forceinline__ double operator()(unsigned long long word) const {
        using namespace detail;
        unsigned long long state = word;
        Strict y = c * toNormalDouble(word);
        while (rejects(y, toUniformDouble(splitMix(state)))) y = c * toNormalDouble(splitMix(state));
        const Strict root = y + 1.0, value = d * (root * root * root);
        return (shape < 1.0 ? value * exponentialOf(-toExponential(splitMix(state)) / shape) : value).value;
    }

private:
    // Every comparison with NaN is false, so a shape out of range cannot make the loop endless.
    __device__ __forceinline__ bool rejects(detail::Strict y, detail::Strict uniform) const {
        using namespace detail;
        if (y.value <= -1) return true;
        const Strict square = y * y;
        if (uniform * fmin((y + 1.0).value, 1.0) > 0.75 * d * (square * square)) return false;
        const Strict logRatio = 3.0 * d * (logarithmOfOnePlus(y) - y * polynomial(y, 1.0, -1.0 / 2, 1.0 / 3));
        return logarithmOf(1.0 - uniform) > logRatio;
    }

    detail::Strict shape, d, c;
};
