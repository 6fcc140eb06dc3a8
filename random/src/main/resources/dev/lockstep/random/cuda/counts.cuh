// The twin of CountQuantile.java, which explains the method.
namespace detail {
constexpr double LARGE_VARIANCE = 1ull << 32;

// The probabilities of a binomial with p at most a half, as ratios of neighbours. With p = 0 they are a Poisson's.
struct CountRatios {
    Strict mean, p, q, most;

    // The weight of the count k + direction, given that of k.
    __device__ __forceinline__ Strict next(Strict weight, Strict k, double direction) const {
        const Strict lower = direction > 0 ? k : k - 1.0, up = fused(-lower, p, mean), down = (lower + 1.0) * q;
        return weight * (direction > 0 ? up : down) / (direction > 0 ? down : up);
    }

    // Walks from the mode until the weights are below the cutoff, and adds them to the total.
    __device__ __forceinline__ void walk(double direction, Strict cutoff, Strict& k, Strict& weight, Strict& total) const {
        k = floor(mean.value);
        weight = 1.0;
        while (direction > 0 ? k < most : k > 0.0) {
            const Strict further = next(weight, k, direction);
            if (!(further > cutoff)) return;
            k = k + direction;
            weight = further;
            total = total + weight;
        }
    }
};

static __device__ __noinline__ double countBySums(CountRatios ratios, unsigned long long word) {
    // No parameter in range fails this test. One out of range could make the walks endless.
    if (!(ratios.mean.value >= 0 && ratios.mean < 4 * LARGE_VARIANCE && ratios.p.value >= 0)) return 0;
    const bool upper = word >> 63 != 0;
    const double outwards = upper ? 1 : -1;
    const Strict tail = tailOf(upper ? ~word : word);
    Strict k, weight, total = 1.0;
    ratios.walk(-outwards, 1.0 / (1ull << 56), k, weight, total);
    ratios.walk(outwards, tail * (1.0 / (1ull << 56)), k, weight, total);
    for (Strict sum = weight; sum < tail * total; sum = sum + weight) {
        weight = ratios.next(weight, k, -outwards);
        k = k - outwards;
    }
    return k.value;
}

class CountQuantile {
public:
    // The mean is the sum of `mean` and `meanError`.
    __device__ __forceinline__ CountQuantile(Strict mean, Strict meanError, Strict p, Strict most)
        : ratios{mean, p, 1.0 - p, most}, whole((long long)mean.value) {
        // Both methods are prepared with no branch, so that the compiler can move all of this out of a loop.
        inverseOfZero = exponentialOf(p > 0.0 ? -most * logarithmOfOnePlus(-p) : mean);
        firstFactor = p > 0.0 ? mean / ratios.q : mean;
        factorStep = p > 0.0 ? p / ratios.q : p;
        const Strict variance = mean * ratios.q, inverse = inverseSquareRoot(variance), deviation = variance * inverse;
        const Strict pq = p * ratios.q, skew = ratios.q - p, last = skew * fused(pq, 0.5, 1.0) * (inverse * inverse);
        terms[0] = fused(last, -8.0 / 405, fused(skew, -1.0 / 6, mean - floor(mean.value) + meanError));
        terms[1] = fused(fused(pq, 7.0 / 36, -1.0 / 36), inverse, deviation);
        terms[2] = fused(last, 7.0 / 810, skew * (1.0 / 6));
        terms[3] = fused(pq, -1.0 / 36, -1.0 / 72) * inverse;
        terms[4] = last * (1.0 / 270);
        errorScale = variance < LARGE_VARIANCE ? inverse * inverse * inverse : 0.0;
    }

    __device__ __forceinline__ long long operator()(unsigned long long word) const {
        if (whole < SMALL_MEAN) {
            if (~word >> (64 - TAIL_BITS) != 0) return fromZero(word);
        } else {
            const Strict z = toNormalDouble(word), square = z * z;
            const Strict offset = polynomial(z, terms[0], terms[1], terms[2], terms[3], terms[4]);
            const Strict margin = fused(-errorScale, fused(square * square, square * 0.002, 0.03), 0.5);
            // This addition leaves the nearest whole number in the low bits of the sum.
            const Strict rounded = offset + ROUNDING_ADDEND;
            if (!(fabs((offset - (rounded - ROUNDING_ADDEND)).value) > margin.value)) {
                return whole + __double2loint(rounded.value);
            }
        }
        return (long long)countBySums(ratios, word);
    }

private:
    static constexpr int SMALL_MEAN = 16, TAIL_BITS = 20;
    static constexpr double ROUNDING_ADDEND = 3ull << 51;

    __device__ __forceinline__ int fromZero(unsigned long long word) const {
        Strict rest = fused(tailOf(word), inverseOfZero, -1.0), product = 1.0, factor = firstFactor, k = 0.0;
        int count = 0;
        // The limit on the count is never reached, unless a parameter is out of range.
#pragma unroll 2
        for (; rest > 0.0 && count < 100; count++) {
            k = k + 1.0;
            product = product * factor;
            factor = factor - factorStep;
            rest = fused(rest, k, -product);
        }
        return count;
    }

    CountRatios ratios;
    long long whole;  // the whole part of the mean
    Strict inverseOfZero, firstFactor, factorStep;  // for a small mean; the first is 1 / P(0)
    Strict terms[5], errorScale;                    // for the expansion
};
}  // namespace detail

class PoissonDistribution : public detail::CountQuantile {
public:
    __device__ __forceinline__ explicit PoissonDistribution(double mean)
        : CountQuantile(mean, 0.0, 0.0, 2 * detail::MAX_PARAMETER) {
        detail::require(mean >= 0 && mean <= detail::MAX_PARAMETER);
    }
};

class BinomialDistribution {
public:
    __device__ __forceinline__ BinomialDistribution(long long givenTrials, double p)
        : trials(givenTrials), countsFailures(p > 0.5), rarer(ofRarer(double(trials), p)) {
        detail::require(trials >= 0 && trials <= detail::MAX_PARAMETER && p >= 0 && p <= 1);
    }

    __device__ __forceinline__ long long operator()(unsigned long long word) const {
        const long long count = rarer(countsFailures ? ~word : word);
        return countsFailures ? trials - count : count;
    }

private:
    static __device__ __forceinline__ detail::CountQuantile ofRarer(detail::Strict trials, detail::Strict given) {
        const detail::Strict p = given > 0.5 ? 1.0 - given : given, mean = trials * p;
        return detail::CountQuantile(mean, detail::fused(trials, p, -mean), p, trials);
    }

    long long trials;
    bool countsFailures;
    detail::CountQuantile rarer;
};
