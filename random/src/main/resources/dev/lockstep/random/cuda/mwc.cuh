// The twin of MwcState.java, which explains the method.
constexpr int MWC_LAG = 4;

namespace detail {
constexpr unsigned MWC_MULTIPLIER = 0xFF5E475Du;

// The factor that skips 2^k words, for each k, as digits of 32 bits from the lowest up.
static __device__ const unsigned MWC_SKIPS[64 * (MWC_LAG + 1)] = {
@MWC_SKIPS@
};
}  // namespace detail

// The generator mwc160, for one thread:  ThreadGenerator random(seed, stream);
// Any thread may call it at any time. To go on in a later launch, store it as it is.
class ThreadGenerator : public detail::ThreadDraws<ThreadGenerator> {
public:
    ThreadGenerator() = default;

    // Streams are numbered from 0 to 2^63 - 1, and all are equally quick to start. The offset is a number of words to skip.
    __device__ __forceinline__ ThreadGenerator(unsigned long long seed, unsigned long long stream,
                                               unsigned long long offset = 0) {
        constexpr unsigned long long SEEDING_KEY = 0x6D7763313630ull;
        constexpr unsigned FIRST_CARRY = 0x7F4A7C15u;
        const detail::PhiloxBlock drawn =
            detail::philox(SEEDING_KEY, {{unsigned(seed), unsigned(seed >> 32), unsigned(stream), unsigned(stream >> 32)}});
#pragma unroll
        for (int i = 0; i < MWC_LAG; i++) digits[i] = drawn.word[i];
        digits[MWC_LAG] = FIRST_CARRY;
        overflow = 0;
        skip(offset);
    }

    __device__ __forceinline__ unsigned word() {
        const unsigned long long product = detail::wideProduct(digits[0], detail::MWC_MULTIPLIER);
#pragma unroll
        for (int i = 1; i < MWC_LAG; i++) digits[i - 1] = digits[i];
        // This adds the product's low half and the carry. In a run of calls, the assembler makes it one instruction.
        asm("{ .reg .u32 unused; add.cc.u32 unused, %1, 0xFFFFFFFF; addc.cc.u32 %0, %2, %3; addc.u32 %1, 0, 0; }"
            : "=r"(digits[MWC_LAG - 1]), "+r"(overflow)
            : "r"(unsigned(product)), "r"(digits[MWC_LAG]));
        digits[MWC_LAG] = unsigned(product >> 32);
        return digits[1] ^ digits[MWC_LAG - 1] ^ digits[MWC_LAG];
    }

    // As so many calls of word(). It takes one multiplication of the state for each set bit of `words`.
    __device__ __forceinline__ void skip(unsigned long long words) {
        digits[MWC_LAG] += overflow;
        overflow = 0;
        for (; words != 0; words &= words - 1) multiply(detail::MWC_SKIPS + (__ffsll(words) - 1) * (MWC_LAG + 1));
    }

private:
    // Montgomery's multiplication. It also divides by 2^160, which the factors allow for.
    __device__ __forceinline__ void multiply(const unsigned* factor) {
        unsigned sum[MWC_LAG + 2] = {};
#pragma unroll
        for (int i = 0; i <= MWC_LAG; i++) {
            unsigned long long carry = 0;
#pragma unroll
            for (int j = 0; j <= MWC_LAG; j++) {
                carry += (unsigned long long)digits[j] * factor[i] + sum[j];
                sum[j] = unsigned(carry);
                carry >>= 32;
            }
            // Dividing by 2^32 modulo the modulus is the same as a step of the generator.
            const unsigned long long top = carry + sum[MWC_LAG + 1];
            carry = (unsigned long long)sum[0] * detail::MWC_MULTIPLIER + sum[MWC_LAG];
#pragma unroll
            for (int j = 1; j < MWC_LAG; j++) sum[j - 1] = sum[j];
            sum[MWC_LAG - 1] = unsigned(carry);
            carry = (carry >> 32) + top;
            sum[MWC_LAG] = unsigned(carry);
            sum[MWC_LAG + 1] = unsigned(carry >> 32);
        }
        // The sum is below twice the modulus. To subtract the modulus, add 1 and take the multiplier from the top digit.
        const bool reduces = sum[MWC_LAG + 1] != 0 || sum[MWC_LAG] >= detail::MWC_MULTIPLIER;
        unsigned long long carry = reduces;
#pragma unroll
        for (int j = 0; j <= MWC_LAG; j++) {
            carry += sum[j];
            digits[j] = unsigned(carry);
            carry >>= 32;
        }
        if (reduces) digits[MWC_LAG] -= detail::MWC_MULTIPLIER;
    }

    unsigned digits[MWC_LAG + 1];  // the last four words, oldest first, and then the carry
    unsigned overflow;         // 0 or 1, which is still to be added to the carry
};
