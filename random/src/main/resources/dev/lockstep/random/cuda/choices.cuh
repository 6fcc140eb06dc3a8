// The twins of BoundedInteger.java and WeightedChoice.java.

// The whole part of bound * (high * 2^64 + low) / 2^128, which is from 0 to bound - 1.
__device__ __forceinline__ long long toInteger(unsigned long long high, unsigned long long low, long long bound) {
    detail::require(bound > 0);
    const unsigned long long fraction = high * bound;
    return __umul64hi(high, bound) + (fraction + __umul64hi(low, bound) < fraction);
}

// An index from 0 to count - 1, in proportion to its weight. sums[i] is the sum of the weights 0 to i.
__device__ __forceinline__ int toChoice(unsigned long long word, const double* sums, int count) {
    constexpr double MIN_TOTAL = 1e-290;
    detail::require(count > 0 && sums[0] >= 0 && sums[count - 1] >= MIN_TOTAL && isfinite(sums[count - 1]));
#ifdef LOCKSTEP_CHECKED
    // Each draw checks one pair of neighbours, so that many draws check them all.
    const unsigned checked = unsigned(word) % count;
    detail::require(checked == 0 || sums[checked] >= sums[checked - 1]);
#endif
    const double target = __dmul_rn(toUniformDouble(word), sums[count - 1]);
    int first = 0;
    for (int left = count; left > 1; left -= left / 2) {
        if (sums[first + left / 2 - 1] < target) first += left / 2;
    }
    return first;
}
