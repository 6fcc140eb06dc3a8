namespace warp_detail {
// Adds the wider words to a generator that a warp shares. `Source` supplies word() and exchange().
template <class Source>
class WarpDraws : public Draws<Source> {
public:
    // Two neighbouring words of the stream, low half first.
    __device__ __forceinline__ unsigned long long word64() {
        unsigned low = source().word(), high = source().word();
        regroup(low, high);
        return (unsigned long long)high << 32 | low;
    }

    // Four neighbouring words of the stream.
    __device__ __forceinline__ ulonglong2 word128() {
        const unsigned long long first = word64(), second = word64();
        unsigned a = unsigned(first), b = unsigned(first >> 32), c = unsigned(second), d = unsigned(second >> 32);
        regroup(a, c);
        regroup(b, d);
        return {(unsigned long long)b << 32 | a, (unsigned long long)d << 32 | c};
    }

    // The next call waits for all lanes anyway. A checked build must wait here, or it would take a late lane for a missing one.
    template <class Value>
    __device__ __forceinline__ Value rejoin(Value value) {
#ifdef LOCKSTEP_CHECKED
        __syncwarp();
#endif
        return value;
    }

private:
    using Draws<Source>::source;

    // Given a row of 32 words in `first` and the next row in `second`, gives lane l the words 2l and 2l + 1 of the two.
    __device__ __forceinline__ void regroup(unsigned& first, unsigned& second) {
        const unsigned me = laneNumber();
        const bool odd = me % 2 != 0, upper = me >= 16;
        const unsigned from = 2 * me % 32 + unsigned(upper);
        const unsigned a = source().exchange(odd ? second : first, from), b = source().exchange(odd ? first : second, from ^ 1);
        first = upper ? b : a;
        second = upper ? a : b;
    }
};
}  // namespace warp_detail

// Use it as Generator or SharedGenerator, below. To go on in a later launch, store each thread's Generator as it is,
// and give it back to the same lane.
template <class Exchange>
class BasicGenerator : public warp_detail::WarpDraws<BasicGenerator<Exchange>> {
public:
    BasicGenerator() = default;

    // Streams are numbered from 0 to 2^63 - 1, and all are equally quick to start.
    __device__ __forceinline__ BasicGenerator(unsigned long long seed, unsigned long long stream,
                                              Exchange given = Exchange()) {
        warp_detail::requireSameInWarp(seed);
        warp_detail::requireSameInWarp(stream);
        static_cast<Exchange&>(lane) = given;
        lane.loadParameters();
        lane.start(seed, stream);
    }

    __device__ __forceinline__ unsigned word() { return lane.next(); }

    // As so many calls of word(), which is 32 times as many words of the stream. Each set bit of `calls` from 2^10 up
    // takes as many steps as the state has bits.
    __device__ __forceinline__ void skip(unsigned long long calls) {
        warp_detail::requireSameInWarp(calls);
        lane.counter += lane.increment * unsigned(calls);
        for (unsigned left = unsigned(calls) % (1u << warp_detail::FIRST_JUMP); left > 0; left--) lane.step();
        const unsigned* polynomial = warp_detail::JUMPS;
        for (calls >>= warp_detail::FIRST_JUMP; calls != 0; calls >>= 1, polynomial += warp_detail::POLYNOMIAL_WORDS) {
            if (calls & 1) lane.jump(polynomial);
        }
    }

private:
    friend class warp_detail::WarpDraws<BasicGenerator>;

    __device__ __forceinline__ unsigned exchange(unsigned word, unsigned from) { return lane.exchange(word, from); }

    warp_detail::Lane<Exchange> lane;
};

// Lanes exchange words by shuffles:  Generator random(seed, stream);
using Generator = BasicGenerator<warp_detail::ByShuffle>;

// The same numbers through shared memory:
//     __shared__ Mailbox mailboxes[WARPS_IN_BLOCK];
//     SharedGenerator random(seed, stream, mailboxes[threadIdx.x / 32]);
using SharedGenerator = BasicGenerator<warp_detail::ByMailbox>;
