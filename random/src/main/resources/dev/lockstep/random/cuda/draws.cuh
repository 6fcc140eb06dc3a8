namespace detail {
// The other distributions of every generator. `Source` also supplies word128(). Each call takes a fixed number of words,
// and any loop that follows uses no more. So the lanes of a warp may pass different parameters.
template <class Source>
class Draws : public BasicDraws<Source> {
public:
    __device__ __forceinline__ double normalDouble() { return toNormalDouble(source().word64()); }

    __device__ __forceinline__ double exponential() { return source().rejoin(toExponential(source().word64())); }

    __device__ __forceinline__ double logNormal(double mu, double sigma) { return toLogNormal(source().word64(), mu, sigma); }

    __device__ __forceinline__ double gamma(double shape) { return source().draw(GammaDistribution(shape)); }

    __device__ __forceinline__ long long poisson(double mean) { return source().draw(PoissonDistribution(mean)); }

    __device__ __forceinline__ long long binomial(long long trials, double p) {
        return source().draw(BinomialDistribution(trials, p));
    }

    // From 0 to bound - 1.
    __device__ __forceinline__ long long integer(long long bound) {
        const ulonglong2 word = source().word128();
        return toInteger(word.y, word.x, bound);
    }

    // An index from 0 to count - 1, in proportion to its weight. sums[i] is the sum of the weights 0 to i.
    __device__ __forceinline__ int choice(const double* sums, int count) {
        return source().rejoin(toChoice(source().word64(), sums, count));
    }

    // Draws from a GammaDistribution, a PoissonDistribution or a BinomialDistribution, which is prepared only once.
    template <class Distribution>
    __device__ __forceinline__ auto draw(const Distribution& distribution) -> decltype(distribution(0ull)) {
        return source().rejoin(distribution(source().word64()));
    }

    // Takes the result of a call in which threads may have branched apart.
    template <class Value>
    __device__ __forceinline__ Value rejoin(Value value) { return value; }

protected:
    using BasicDraws<Source>::source;
};

// Adds the wider words to a generator that belongs to one thread. The low half comes first.
template <class Source>
class ThreadDraws : public Draws<Source> {
public:
    __device__ __forceinline__ unsigned long long word64() {
        const unsigned low = this->source().word();
        return (unsigned long long)this->source().word() << 32 | low;
    }

    __device__ __forceinline__ ulonglong2 word128() { return {word64(), word64()}; }
};
}  // namespace detail
