// A warp's own place in shared memory, for a SharedGenerator.
struct Mailbox {
    unsigned word[warp_detail::LANES];
};

namespace warp_detail {
using namespace random_core::detail;

constexpr unsigned WHOLE_WARP = 0xFFFFFFFFu;

__device__ __forceinline__ unsigned laneNumber() {
    unsigned lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
}

__device__ __forceinline__ void requireWholeWarp() {
#ifdef LOCKSTEP_CHECKED
    if (__activemask() != WHOLE_WARP) __trap();
#endif
}

__device__ __forceinline__ void requireSameInWarp(unsigned long long value) {
    requireWholeWarp();
#ifdef LOCKSTEP_CHECKED
    if (__shfl_sync(WHOLE_WARP, value, 0) != value) __trap();
#else
    (void)value;
#endif
}

// The two exchanges. Every lane offers a word, and gets the one that lane `from` offered.
struct ByShuffle {
    __device__ __forceinline__ unsigned exchange(unsigned word, unsigned from) const {
        requireWholeWarp();
        return __shfl_sync(WHOLE_WARP, word, from);
    }
};

struct ByMailbox {
    Mailbox* mailbox;

    ByMailbox() = default;
    __device__ __forceinline__ ByMailbox(Mailbox& warpsOwn) : mailbox(&warpsOwn) {}

    __device__ __forceinline__ unsigned exchange(unsigned word, unsigned from) const {
        requireWholeWarp();
        mailbox->word[laneNumber()] = word;
        __syncwarp();
        const unsigned received = mailbox->word[from];
        __syncwarp();  // No lane may write again before all have read.
        return received;
    }
};

// One lane's part of the state. The words follow a linear recurrence of proved period. The counters hide its short
// relations between lanes, and two multiplications hide the linearity of its low bits.
template <class Exchange>
struct Lane : Exchange {
    unsigned words[DEPTH];  // oldest first
    unsigned counter, increment;
    unsigned rotation, mask, source;

    __device__ __forceinline__ void loadParameters() {
        const unsigned lane = laneNumber();
        rotation = ROTATIONS[lane];
        mask = MASKS[lane];
        source = lane < 24 ? lane + 8 : (lane + 1) % 8;
    }

    // The increments spell out the seed and the stream, four bits to a lane, and never change. So no two streams ever
    // have the same state.
    __device__ __forceinline__ void start(unsigned long long seed, unsigned long long stream) {
        const unsigned lane = laneNumber();
        unsigned drawn[DEPTH + 2];
        PhiloxBlock block = {};
#pragma unroll
        for (int row = 0; row < DEPTH + 2; row++) {
            const unsigned place = 32 * POLYNOMIAL_WORDS + row * LANES + lane;
            if (row % 4 == 0) block = philox(seed, {{place, 0xFFFFFFFFu, unsigned(stream), unsigned(stream >> 32)}});
            drawn[row] = block.word[row % 4];
        }
#pragma unroll
        for (int i = 0; i < DEPTH; i++) words[i] = drawn[i];
        words[0] |= unsigned(lane == 0);  // The recurrence would never leave all zeros.
        counter = drawn[DEPTH];
        const unsigned digit = unsigned((lane < 16 ? seed : stream) >> 4 * (lane % 16)) & 15;
        increment = (drawn[DEPTH + 1] & ~31u) | digit << 1 | 1;
    }

    // Steps the words alone, and returns the one that this lane received.
    __device__ __forceinline__ unsigned step() {
        const unsigned newest = words[DEPTH - 1], received = this->exchange(words[0], source);
#pragma unroll
        for (int i = 1; i < DEPTH; i++) words[i - 1] = words[i];
        words[DEPTH - 1] = received ^ (__funnelshift_l(newest, newest, rotation) & mask);
        return received;
    }

    __device__ __forceinline__ unsigned next() {
        constexpr unsigned FIRST_MULTIPLIER = 0x9E3779B1u, SECOND_MULTIPLIER = 0x85EBCA6Bu, OUTPUT_ROTATION = 15;
        const unsigned newest = words[DEPTH - 1], received = step();
        counter += increment;
        const unsigned mixed = newest * FIRST_MULTIPLIER + counter;
        return __funnelshift_l(mixed, mixed, OUTPUT_ROTATION) * SECOND_MULTIPLIER + received;
    }

    // Replaces the words with the sum of those coming states that a polynomial picks.
    __device__ __forceinline__ void jump(const unsigned* polynomial) {
        unsigned sum[DEPTH] = {};
#pragma unroll 1
        for (int word = 0; word < POLYNOMIAL_WORDS; word++) {
            const unsigned terms = polynomial[word];
#pragma unroll
            for (int bit = 0; bit < 32; bit++) {
                const unsigned picked = 0u - (terms >> bit & 1);
#pragma unroll
                for (int i = 0; i < DEPTH; i++) sum[i] ^= words[i] & picked;
                step();
            }
        }
#pragma unroll
        for (int i = 0; i < DEPTH; i++) words[i] = sum[i];
    }
};
}  // namespace warp_detail
