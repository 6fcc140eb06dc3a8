// Use it as Generator or SharedGenerator, below. To go on in a later launch, store each thread's Generator as it is,
// and give it back to the same lane.
template <class Exchange>
class BasicGenerator {
public:
    BasicGenerator() = default;

    // Streams are numbered from 0 to 2^63 - 1, and all are equally quick to start.
    __device__ __forceinline__ BasicGenerator(unsigned long long seed, unsigned long long stream,
                                              Exchange exchange = Exchange()) {
        detail::requireSameInWarp(seed);
        detail::requireSameInWarp(stream);
        static_cast<Exchange&>(lane) = exchange;
        lane.loadParameters();
        lane.start(seed, stream);
    }

    __device__ __forceinline__ unsigned word() { return lane.next(); }

    // Two neighbouring words of the stream, low half first. Lanes 0 to 15 share out one step's, and the rest the next's.
    __device__ __forceinline__ unsigned long long word64() {
        const unsigned first = word(), second = word(), me = detail::laneNumber();
        const bool odd = me % 2 != 0, upper = me >= 16;
        const unsigned from = 2 * me % 32 + unsigned(upper);
        const unsigned a = lane.exchange(odd ? second : first, from), b = lane.exchange(odd ? first : second, from ^ 1);
        return (unsigned long long)(upper ? a : b) << 32 | (upper ? b : a);
    }

    __device__ __forceinline__ float uniform() { return toUniform(word()); }

    __device__ __forceinline__ double uniformDouble() { return toUniformDouble(word64()); }

    __device__ __forceinline__ float normal() { return toNormal(word()); }

    __device__ __forceinline__ float normal(const NormalTable& table) { return table.toNormal(word()); }

    // As so many calls of word(), which is 32 times as many words of the stream. Each set bit of `calls` from 2^10 up
    // takes as many steps as the state has bits.
    __device__ __forceinline__ void skip(unsigned long long calls) {
        detail::requireSameInWarp(calls);
        lane.counter += lane.increment * unsigned(calls);
        for (unsigned left = unsigned(calls) % (1u << detail::FIRST_JUMP); left > 0; left--) lane.step();
        const unsigned* polynomial = detail::JUMPS;
        for (calls >>= detail::FIRST_JUMP; calls != 0; calls >>= 1, polynomial += detail::POLYNOMIAL_WORDS) {
            if (calls & 1) lane.jump(polynomial);
        }
    }

private:
    detail::Lane<Exchange> lane;
};

// Lanes exchange words by shuffles:  Generator random(seed, stream);
using Generator = BasicGenerator<detail::ByShuffle>;

// The same numbers through shared memory:
//     __shared__ Mailbox mailboxes[WARPS_IN_BLOCK];
//     SharedGenerator random(seed, stream, mailboxes[threadIdx.x / 32]);
using SharedGenerator = BasicGenerator<detail::ByMailbox>;
