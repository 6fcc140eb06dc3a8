// The twins of SobolPoints.java and OwenScramble.java, which explain the methods.
namespace detail {

// Walks through the points of one dimension in Gray code order, where each differs from the last by one direction number.
// The coordinate and the direction numbers have their bits in reverse order, as scrambling needs them.
class SobolWalk {
public:
    SobolWalk() = default;

    // The set bits of `flips` are flipped in every coordinate.
    __device__ __forceinline__ SobolWalk(const unsigned* givenDirections, unsigned first, unsigned flips = 0)
        : directions(givenDirections), point(0), coordinate(flips) {
        skip(first);
    }

    __device__ __forceinline__ void skip(unsigned points) {
        const unsigned changed = point ^ (point + points);
        point += points;
        for (unsigned gray = changed ^ changed >> 1; gray != 0; gray &= gray - 1) coordinate ^= directions[__ffs(gray) - 1];
    }

    __device__ __forceinline__ unsigned next() {
        // The exponent of a float finds the highest bit that changes, without the GPU's slow unit for counting bits.
        const unsigned current = coordinate, changed = point ^ (point + 1);
        point++;
        coordinate ^= (directions - 127)[__float_as_uint(__uint2float_rz(changed)) >> 23];
        return current;
    }

private:
    const unsigned* directions;
    unsigned point, coordinate;
};

// Gives each call one point, and keeps out the distribution whose rejections would spoil the points' even spread.
template <class Source>
class SobolDraws : public Draws<Source> {
public:
    __device__ __forceinline__ ulonglong2 word128() { return {0, this->source().word64()}; }

    using Draws<Source>::draw;
    double draw(const GammaDistribution&) = delete;
    double gamma(double) = delete;
};
}  // namespace detail

// One dimension of the Sobol sequence:  Sobol x(sobolDirections(dimension), firstPoint);
// Each call takes the next point, and point 0 follows point 2^32 - 1. Any thread may call it at any time.
class Sobol : public detail::SobolDraws<Sobol> {
public:
    Sobol() = default;

    // `directions` is what sobolDirections() gives for the dimension, or a copy of its 32 words.
    __device__ __forceinline__ explicit Sobol(const unsigned* directions, unsigned point = 0) : walk(directions, point) {}

    __device__ __forceinline__ unsigned word() { return __brev(walk.next()); }

    __device__ __forceinline__ unsigned long long word64() { return (unsigned long long)word() << 32; }

    // A plain point can lie exactly on a step of a count's distribution, so a count takes the middle of the point's interval.
    template <class Distribution>
    __device__ __forceinline__ long long draw(const Distribution& distribution) {
        return distribution(word64() | 1u << 31);
    }

    double draw(const GammaDistribution&) = delete;

    __device__ __forceinline__ void skip(unsigned points) { walk.skip(points); }

private:
    detail::SobolWalk walk;
};

// The same with Owen's scrambling. Each pair of seed and stream is an independent scramble of all dimensions.
class ScrambledSobol : public detail::SobolDraws<ScrambledSobol> {
public:
    ScrambledSobol() = default;

    __device__ __forceinline__ ScrambledSobol(const unsigned* directions, unsigned dimension, unsigned long long seed,
                                              unsigned long long stream, unsigned point = 0) {
        const detail::PhiloxBlock keys =
            detail::philox(seed, {{dimension, 0xFFFFFFFEu, unsigned(stream), unsigned(stream >> 32)}});
        walk = detail::SobolWalk(directions, point, keys.word[0]);
        multiplier = keys.word[1] | 1;
        addend = keys.word[2];
        evenKey = keys.word[3] & ~1u;
    }

    __device__ __forceinline__ unsigned word() {
        const unsigned x = walk.next() * multiplier + addend;
        return __brev(x ^ x * (2 * x + evenKey));
    }

    __device__ __forceinline__ unsigned long long word64() {
        const unsigned high = word();
        unsigned long long state = (unsigned long long)(addend ^ evenKey) << 32 | high;
        return (unsigned long long)high << 32 | detail::splitMix(state) >> 32;
    }

    __device__ __forceinline__ void skip(unsigned points) { walk.skip(points); }

private:
    detail::SobolWalk walk;
    unsigned multiplier, addend, evenKey;
};
